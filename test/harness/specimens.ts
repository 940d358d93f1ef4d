/** Any declared block, wired so that it can be drawn. The conformance suite and the saved fixtures share this. */
import * as B from "@babylonjs/core";
import * as S from "../../src/index.js";
import * as maths from "../../src/shader.js";
import { add, attribute, imageOf, op, padded, screenClip, screenQuad, showing, value, wire } from "./graphs.js";
import { range, seeded } from "./numbers.js";
import { render } from "./render.js";

/** From a URL, so that it is saved with a material. */
function sampleImage(scene) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    canvas
        .getContext("2d")
        .putImageData(
            new ImageData(
                Uint8ClampedArray.of(200, 90, 220, 255, 60, 160, 240, 255, 128, 128, 255, 255, 150, 200, 210, 255),
                2,
            ),
            0,
            0,
        );
    return imageOf(new B.Texture(canvas.toDataURL(), scene));
}

/** Wires a uniform to each input that `wants` picks, and gives those uniforms. */
export function feed(block, scene, wants = (port) => !port.mesh && port.kind !== "image") {
    const random = seeded(7);
    return Object.entries(block.declaration.inputs).flatMap(([name, port]) => {
        if (port.kind === "image") return port.isOptional ? [] : (sampleImage(scene).connectTo(block[name]), []);
        if (port.kind === "object")
            return (
                wire(new S.HeightLayerBlock(name), {
                    albedo: value([random(), random(), random()]),
                    height: sampleImage(scene),
                }).layer.connectTo(block[name]) && []
            );
        if (!wants(port) || port.width === 16) return [];
        const numbers = range(port.width).map(() => random(0.3, 0.9));
        const uniform = value(port.width === 1 ? numbers[0] : numbers, `${name} value`);
        (block instanceof S.RebuildNormalBlock ? add(uniform, attribute("position")) : uniform).connectTo(block[name]);
        return [uniform.ownerBlock];
    });
}

/** All of a block's outputs in one value, so that a NaN in any shows. */
export function outputOf(block) {
    const paint = () => value([0.7, 0.6, 0.2, 0.9]);
    const reader =
        block instanceof S.HeightLayerBlock
            ? wire(new S.HeightBlendBlock("reader"), {
                  base: new S.HeightLayerBlock("base").layer,
                  layer1: block.layer,
                  paint: paint(),
              })
            : block;
    if (block instanceof S.HeightBlendBlock && !block.paint.isConnected) paint().connectTo(block.paint);
    return add(...reader.outputs.map((output, i) => op("Scale", [padded(output), 1 + i / 4])));
}

export const specimen = (scene, ...blocks) => showing(scene, add(...blocks.map(outputOf)), screenClip());

export async function pictureOf(material) {
    const scene = material.getScene();
    const quad = Object.assign(screenQuad(scene), {
        material: Object.assign(material, { ignoreAlpha: true, backFaceCulling: false }),
    });
    const picture = await render(scene, 4);
    quad.dispose();
    return picture.pixels;
}

/** The saved form of some maths on three numbers. */
const formulaOf = (steps) => S.formula(steps)(value([0, 0, 0]), {}).ownerBlock.formula;

/** Sets every setting to something other than its default. */
export function varied(block) {
    for (const [name, { typeName, control }] of Object.entries(block.declaration.settings ?? {})) {
        const other = {
            boolean: () => !block[name],
            number: () => 3,
            RemapCurve: () =>
                new S.RemapCurve([
                    { x: 0, y: 0.2 },
                    { x: 0.4, y: 0.9, leftSlope: 0.5 },
                    { x: 1, y: 0.6 },
                ]),
            SavedFormula: () => formulaOf((value) => maths.mul(maths.sin(value), 3)),
            WaveSet: () => Object.assign(new S.WaveSet({ count: 3, seed: 5, size: 2 }), { time: 2 }),
        }[typeName];
        block[name] = other
            ? other()
            : control.values[(control.values.indexOf(block[name]) + 1) % control.values.length];
    }
    return block;
}

/** A block with its defaults, and any clock stopped. */
export function still(Class) {
    const block = new Class("subject");
    if (block.waves) block.waves.time = 1;
    return block;
}
