import * as B from "@babylonjs/core";
import { expect } from "chai";
import { failOnErrors } from "./backends.js";
import { KEEPS_SHOTS } from "./run.js";

/** What a pixel holds where no shader ran. */
export const UNDRAWN = -12345;

export const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function built(material) {
    while (material.buildIsInProgress) await pause();
    failOnErrors();
    return material;
}

export function frame(scene) {
    const engine = scene.getEngine();
    engine.beginFrame();
    scene.render();
    engine.endFrame();
}

/** Draws frames until everything is compiled, and two more for passes that follow a frame late. */
export async function settle(scene, isReady = () => scene.isReady(), mostTries = 4000) {
    for (let tries = 0, readyFrames = 0; readyFrames < 2; tries++) {
        frame(scene);
        failOnErrors();
        if (isReady()) readyFrames++;
        // WebGPU would queue frames faster than it draws them.
        else await Promise.all([pause(4), scene.getEngine()._device?.queue.onSubmittedWorkDone()]);
        expect(tries, "the scene never became ready").to.be.below(mostTries);
    }
}

export async function readTarget(target) {
    const data = await target.readPixels();
    failOnErrors();
    return data;
}

/** The scene's camera view as floats, bottom row first. */
export async function render(
    scene,
    width = 128,
    height = width,
    { clear = [UNDRAWN, UNDRAWN, UNDRAWN, UNDRAWN], allowNaN = false } = {},
) {
    const target = new B.RenderTargetTexture("result", { width, height }, scene, {
        type: B.Constants.TEXTURETYPE_FLOAT,
        samplingMode: B.Texture.NEAREST_SAMPLINGMODE,
    });
    const clearColor = scene.clearColor;
    scene.clearColor = new B.Color4(...clear);
    scene.activeCamera.outputRenderTarget = target;
    await settle(scene);
    const data = await readTarget(target);
    scene.activeCamera.outputRenderTarget = null;
    scene.clearColor = clearColor;
    target.dispose();
    if (!allowNaN) expect(data.every(Number.isFinite), "a pixel is not finite").to.equal(true);
    return new Picture(data, width, height);
}

/** Reads back a picture that `keep` wrote. */
export async function loadPicture(url) {
    const image = await createImageBitmap(await (await fetch(url)).blob(), { imageOrientation: "flipY" });
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data, width, height } = context.getImageData(0, 0, image.width, image.height);
    return new Picture(
        Float32Array.from(data, (byte) => byte / 255),
        width,
        height,
    );
}

export class Picture {
    constructor(data, width, height) {
        Object.assign(this, { data, width, height });
    }

    at(x, y) {
        const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
        return Array.from(this.data.subarray(start, start + 4));
    }

    get center() {
        return this.at(this.width / 2, this.height / 2);
    }

    get pixels() {
        return Array.from({ length: this.width * this.height }, (_, i) =>
            Array.from(this.data.subarray(4 * i, 4 * i + 4)),
        );
    }

    /** Pairs of this picture's pixels and another's, where either was drawn. There must be some. */
    pairs(other) {
        const theirs = other.pixels;
        const pairs = this.pixels
            .map((pixel, i) => [pixel, theirs[i]])
            .filter(([a, b]) => a[0] !== UNDRAWN || b[0] !== UNDRAWN);
        expect(pairs.length, "too little was drawn").to.be.above(Math.min(20, theirs.length - 1));
        return pairs;
    }

    /** The largest difference of each drawn pixel's channels, as a screen would show them, in 255ths. */
    differences(other) {
        const shown = (value) => (value === UNDRAWN ? -1 : Math.min(1, Math.max(0, value)));
        return this.pairs(other).map(
            ([a, b]) => 255 * Math.max(...[0, 1, 2].map((i) => Math.abs(shown(a[i]) - shown(b[i])))),
        );
    }

    /** This picture, another, and their difference. */
    beside(other) {
        const difference = this.data.map((value, i) => 8 * Math.abs(value - other.data[i]));
        const row = 4 * this.width;
        const data = new Float32Array(3 * this.data.length);
        for (let y = 0; y < this.height; y++)
            [this.data, other.data, difference].forEach((part, i) =>
                data.set(part.subarray(y * row, (y + 1) * row), (3 * y + i) * row),
            );
        return new Picture(data, 3 * this.width, this.height);
    }

    /** Keeps it as a PNG, if the run was asked to. */
    async keep(name) {
        if (!KEEPS_SHOTS) return this;
        const { width, height } = this;
        const canvas = new OffscreenCanvas(width, height);
        const bytes = Uint8ClampedArray.from(this.data, (_, i) => {
            const value = this.data[(height - 1 - Math.floor(i / (4 * width))) * 4 * width + (i % (4 * width))];
            return i % 4 === 3 ? 255 : value === UNDRAWN ? 40 : 255 * value;
        });
        canvas.getContext("2d").putImageData(new ImageData(bytes, width, height), 0, 0);
        await fetch(`/shot/${name.replace(/\W+/g, "-")}.png`, { method: "POST", body: await canvas.convertToBlob() });
        return this;
    }
}
