import * as B from "@babylonjs/core";
import { expect } from "chai";
import "../../src/index.js";
import { DRIVER } from "./run.js";

B.Logger.LogLevels = B.Logger.NoneLogLevel;
let logged = [];
B.Logger.Error = (message) => logged.push(String(message));
// WebGPU reports a shader that does not compile as a warning.
B.Logger.Warn = (message) => /WebGPU|WGSL|Build is already/.test(message) && logged.push(String(message));

/** The errors logged so far. A test that leaves any untaken fails. */
export function takeErrors() {
    const taken = logged;
    logged = [];
    return taken;
}

export function failOnErrors() {
    const errors = takeErrors();
    if (errors.length)
        throw new Error(
            errors
                .filter(
                    (error) =>
                        !/^(Uniforms|Attributes|Defines|Vertex code|Fragment code|Unable to compile|#define|\d+\t)/.test(
                            error,
                        ),
                )
                .join("\n"),
        );
}

const canvas = () => Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
const compiler = (name) => ({
    jsPath: `/base/node_modules/@babylonjs/core/assets/${name}/${name}.js`,
    wasmPath: `/base/node_modules/@babylonjs/core/assets/${name}/${name}.wasm`,
});

/**
 * The anisotropic filter of llvmpipe blurs what it magnifies, and can hang Babylon's own SSAO. `driver.test.ts` shows
 * the blur.
 */
function withSoundFiltering(engine) {
    if (DRIVER === "mesa") engine.getCaps().maxAnisotropy = 1;
    return engine;
}

export const CREATE_ENGINE = {
    async WebGL1() {
        return withSoundFiltering(new B.Engine(canvas(), false, { disableWebGL2Support: true }));
    },
    async WebGL2(options) {
        const engine = withSoundFiltering(new B.Engine(canvas(), false, options));
        expect(engine.webGLVersion, "WebGL2 is missing").to.equal(2);
        return engine;
    },
    async WebGPU(options) {
        const engine = new B.WebGPUEngine(canvas(), {
            antialias: false,
            deviceDescriptor: { requiredFeatures: ["float32-filterable", "float32-blendable"] },
            ...options,
        });
        // Babylon would stop reporting after twenty.
        engine.numMaxUncapturedErrors = Infinity;
        await engine.initAsync(compiler("glslang"), compiler("twgsl"));
        return engine;
    },
};

/** The second driver has no WebGPU of its own. */
export const BACKENDS = DRIVER === "mesa" ? ["WebGL2"] : ["WebGL2", "WebGPU"];

const engines = {};
export const engineOf = (name) => (engines[name] ??= CREATE_ENGINE[name]());

export function newScene(engine) {
    const scene = new B.Scene(engine);
    new B.FreeCamera("camera", new B.Vector3(0, 0, -5), scene).minZ = 0.1;
    return scene;
}

/** A camera takes its handedness when it is made. */
export function setHandedness(scene, isRightHanded) {
    scene.useRightHandedSystem = isRightHanded;
    scene.activeCamera = Object.assign(new B.FreeCamera("camera", new B.Vector3(0, 0, -5), scene), {
        minZ: 0.1,
        target: B.Vector3.Zero(),
    });
}

/**
 * Declares tests once for each back end. `test(title, body)` gives the body a fresh scene, and fails on any logged
 * error.
 */
export function onBackends(title, declare, names = BACKENDS) {
    for (const name of names.filter((one) => one === "WebGL1" || BACKENDS.includes(one))) {
        const test = (what, body) =>
            it(what, async () => {
                const scene = newScene(await engineOf(name));
                // Babylon asks the newest engine what is supported.
                B.EngineStore.Instances.sort(
                    (a, b) => Number(a === scene.getEngine()) - Number(b === scene.getEngine()),
                );
                takeErrors();
                try {
                    await body(scene);
                    failOnErrors();
                } finally {
                    scene.dispose();
                }
            });
        describe(`${title} on ${name}`, () => declare(test, name));
    }
}
