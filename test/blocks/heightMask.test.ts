import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import {
    attribute,
    byteTexture,
    drawRows,
    evaluate,
    imageOf,
    screenClip,
    screenQuad,
    showing,
    split,
    value,
    wire,
} from "../harness/graphs.js";
import { burn, hermite } from "../harness/layerReference.js";
import { expectClose, range, seeded, worst } from "../harness/numbers.js";
import { render } from "../harness/render.js";

const reds = (pixels) => pixels.map(([red]) => red);
const masks = async (scene, rows, settings = {}) =>
    reds(
        await evaluate(
            scene,
            rows,
            (paint, height, sharpness) =>
                wire(Object.assign(new S.HeightBurnMaskBlock("mask"), settings), { paint, height, sharpness }).mask,
        ),
    );

const WAVY = [
    { x: 0.1, y: 0.1, rightSlope: 3 },
    { x: 0.5, y: 0.7, leftSlope: -1, rightSlope: 0.5 },
    { x: 0.7, y: 0.6 },
    { x: 0.95, y: 1.2 },
];
const FALLING = [
    { x: 0, y: 1.1, rightSlope: 0 },
    { x: 1, y: 0.2, leftSlope: -2 },
];

onBackends("Height masks", (test) => {
    test("burn at its edges", async (scene) => {
        const rows = [
            [1, 0],
            [0, 0],
            [0.5, 0],
            [0.75, 0.5],
            [0, -0.1],
            [1.5, -1],
            [0.999, 0],
        ];
        expectClose(
            reds(await evaluate(scene, rows, (base, blend) => wire(new S.BurnBlock("burn"), { base, blend }).output)),
            [1, 0, 0, 0.5, 0, 1, 0],
            1e-7,
        );
    });

    test("no paint is purely the base, and full paint purely the layer", async (scene) => {
        const heights = [-1, 0, 0.001, 0.3, 0.999, 1, 2];
        expect(
            await masks(
                scene,
                heights.flatMap((height) => [
                    [0, height, 4],
                    [1, height, 1],
                ]),
            ),
        ).to.deep.equal(heights.flatMap(() => [0, 1]));
    });

    test("half paint fills the crack and leaves the stone", async (scene) => {
        expectClose(
            await masks(scene, [
                [0.5, 0.1, 1],
                [0.5, 0.1, 4],
                [0.5, 0.9, 1],
            ]),
            [0.444, 1, 0],
            5e-4,
        );
    });

    test("the mask is within 0.001 of its formula, with any curves", async (scene) => {
        const random = seeded(2);
        const rows = range(4000).map(() => [random(), random(), random(0.5, 4)]);
        const plain = await masks(scene, rows);
        expect(worst(rows.map(([p, h, s], i) => Math.abs(plain[i] - Math.min(1, s * burn(p, 1 - h)))))).to.be.below(
            0.001,
        );
        const curved = await masks(scene, rows, {
            paintCurve: new S.RemapCurve(WAVY),
            heightCurve: new S.RemapCurve(FALLING),
        });
        expect(
            worst(
                rows.map(([p, h, s], i) =>
                    Math.abs(curved[i] - Math.min(1, s * burn(hermite(WAVY, p), hermite(FALLING, h)))),
                ),
            ),
        ).to.be.below(0.001);
    });

    test("fed only by attributes on two triangles, it runs per pixel", async (scene) => {
        const { x, y } = split(attribute("uv"));
        screenQuad(scene).material = showing(
            scene,
            wire(new S.HeightBurnMaskBlock("mask"), { paint: x, height: y }).mask,
            screenClip(),
        );
        const { pixels } = await render(scene, 16);
        expectClose(
            reds(pixels),
            range(256).map((i) => burn(((i % 16) + 0.5) / 16, 1 - (Math.floor(i / 16) + 0.5) / 16)),
            1e-4,
        );
    });

    test("moving a curve's points does not recompile, and adding one still takes effect", async (scene) => {
        const block = Object.assign(wire(new S.CurveRemapBlock("curve"), { input: value(0.3) }), {
            curve: new S.RemapCurve(FALLING),
        });
        const material = showing(scene, block.output, screenClip());
        const expectDrawn = async (points) =>
            expectClose((await drawRows(scene, material, 1))[0], [hermite(points, 0.3)], 1e-5);
        await expectDrawn(FALLING);
        const { buildId } = material;
        await expectDrawn((block.curve.points = [FALLING[0], { x: 0.8, y: -3 }]));
        expect(material.buildId).to.equal(buildId);
        await expectDrawn((block.curve.points = WAVY));
    });

    test("a curve of 64 points with a jump matches the CPU", async (scene) => {
        const random = seeded(4);
        const points = range(64).map((i) => ({
            x: (i === 30 ? 29 : i) / 63,
            y: random(-32, 96),
            rightSlope: random(-90, 90),
        }));
        const curve = new S.RemapCurve(points);
        const rows = range(1000).map(() => [random(-0.1, 1.1)]);
        const drawn = await evaluate(
            scene,
            rows,
            (input) => wire(Object.assign(new S.CurveRemapBlock("curve"), { curve }), { input }).output,
        );
        expectClose(
            reds(drawn),
            rows.map(([x]) => hermite(points, x)),
            2e-3,
        );
        expectClose(
            rows.map(([x]) => curve.evaluate(x)),
            rows.map(([x]) => hermite(points, x)),
            1e-9,
        );
    });

    for (const wrap of ["WRAP", "CLAMP", "MIRROR"]) {
        test(`a ramp with wrap mode ${wrap} gives its first and last texel exactly`, async (scene) => {
            const ramp = Object.assign(
                byteTexture(scene, 8, (u) => [u < 0.1 ? 0.2 : u > 0.9 ? 0.8 : 0.4]),
                { wrapU: B.Texture[`${wrap}_ADDRESSMODE`] },
            );
            const drawn = await evaluate(
                scene,
                [[0], [1], [-3], [7]],
                (input) => wire(new S.CurveRemapBlock("ramp"), { input, ramp: imageOf(ramp) }).output,
            );
            expectClose(reds(drawn), [0.2, 0.8, 0.2, 0.8], 1e-6);
        });
    }
});
