/** Gives an example its scene, its mesh and its files, then draws what it made. */
import * as B from "@babylonjs/core";
import { pngUrl, squareGltf } from "../../harness/gltf.js";
import { lifted } from "../../harness/offsets.js";
import { attribute, direction, showing, split, system, toClip, transform } from "../../harness/graphs.js";
import { newScene, failOnErrors } from "../../harness/backends.js";
import { built, render } from "../../harness/render.js";

const engine = new B.Engine(document.createElement("canvas"));

const FILES = {
    png: async () => pngUrl("#8888ee"),
    gltf: async () =>
        squareGltf([{ name: "Cobbles" }, { name: "Sand" }], { COLOR_0: [0.5, 0, 0, 1] }).slice("data:".length),
    tres: async () =>
        '[sub_resource type="Curve" id="a"]\nresource_name = "paint_curve"\n_data = [Vector2(0, 1), 0, 0, 0, 0]',
    async json() {
        const position = lifted(attribute("position"), split(attribute("uv")).x);
        const material = showing(
            newScene(engine),
            direction(attribute("normal"), system("World")),
            toClip(transform(position, system("World"))),
        );
        return JSON.stringify((await built(material)).serialize());
    },
};

export const contentOf = (extension) => FILES[extension]();

/** The number of pixels that the example's scene covers. */
export async function run(load) {
    const scene = newScene(engine);
    scene.activeCamera.position.y = 2;
    scene.activeCamera.setTarget(B.Vector3.Zero());
    new B.HemisphericLight("light", B.Vector3.Up(), scene);
    Object.assign(window, { scene, mesh: B.MeshBuilder.CreateSphere("mesh", { diameter: 2, segments: 8 }, scene) });
    await load();
    const { pixels } = await render(scene, 32, 32, { clear: [0, 0, 0, 1] });
    scene.dispose();
    failOnErrors();
    return pixels.filter(([red, green, blue]) => red + green + blue > 0).length;
}
