/**
 * Every stock block that has a formula: our version must compute what Babylon's does, and its slope must be the true
 * one.
 */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { GIVEN, refusal, STEPPED, STRUCTURAL } from "../../src/graph/derive/coverage.js";
import { FORMULAS } from "../../src/graph/derive/formulas.js";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import { add, attribute, block, mul, op, padded, showing, split, value, wire } from "../harness/graphs.js";
import { degrees, percentile } from "../harness/numbers.js";
import { lifted } from "../harness/offsets.js";
import { render } from "../harness/render.js";
import { BROKEN_IN_BABYLON, STOCK_USES } from "../harness/stockUses.js";
import { fineGround, perVertex } from "../harness/vertices.js";

describe("Babylon's block classes", () => {
    const blocks = Object.values(B)
        .filter(
            (type) =>
                type?.prototype instanceof B.NodeMaterialBlock &&
                !["BaseMathBlock", "ReflectionTextureBaseBlock"].includes(type.name.replace(/^_/, "")),
        )
        .map((type) => new type("block"));

    it("each have a formula, are stepped, or are refused with a reason", () => {
        expect(blocks.length).to.be.above(100);
        const known = [...Object.keys(FORMULAS), ...GIVEN, ...STRUCTURAL, ...STEPPED];
        expect(
            blocks
                .filter((one) => !known.includes(one.getClassName()) && !refusal(one))
                .map((one) => one.getClassName()),
        ).to.deep.equal([]);
    });

    it("that have a formula are each used below", () => {
        const used = Object.keys(STOCK_USES).map((name) => name.split(" ")[0]);
        expect(
            Object.keys(FORMULAS).filter(
                (name) => !used.includes(name.replace(/Block$/, "")) && name !== "TextureBlock",
            ),
        ).to.deep.equal([]);
    });
});

const MIX = [0.5, -0.3, 0.4, 0.2];
const STEP = 2 ** -9;

/** A height from a use of a block, with its inputs kept between 0.1 and 0.9. */
function heightOf(use, position) {
    const { x, z } = split(position);
    const [a, b] = [add(mul(x, 0.37), mul(z, 0.02), 0.503), add(mul(z, 0.33), mul(x, -0.05), 0.507)];
    return op("Dot", [padded(use(a, b)), MIX]);
}

onBackends("Stock blocks", (test, backend) => {
    for (const [name, use] of Object.entries(STOCK_USES).filter(
        ([title]) => !BROKEN_IN_BABYLON[backend].includes(title),
    )) {
        test(`${name} has its true slope, per vertex and from our formula alone`, async (scene) => {
            const size = 12;
            const ground = fineGround(scene, size - 1);
            const at = (dx, dz) => heightOf(use, add(attribute("position"), value([dx, 0, dz])));
            const differences = block("VectorMerger", {
                x: at(STEP, 0),
                y: at(-STEP, 0),
                z: at(0, STEP),
                w: at(0, -STEP),
            }).xyzw;
            const expected = (await perVertex(ground, differences)).map(([east, west, north, south]) => [
                west - east,
                2 * STEP,
                south - north,
            ]);
            const expectNormals = (normals, where) => {
                const errors = expected.map((normal, i) => degrees(normals[i], normal));
                expect(percentile(errors, 0.95), where).to.be.below(0.1);
            };
            const rebuilt = (stage) =>
                wire(Object.assign(new S.RebuildNormalBlock("rebuild"), { stage }), {
                    position: lifted(attribute("position"), heightOf(use, attribute("position"))),
                }).normal;
            const perVertexNormals = await perVertex(ground, rebuilt(S.RebuildNormalStage.Vertex));
            expectNormals(perVertexNormals, "per vertex");

            // Per pixel nothing of Babylon's code is reused. Each pixel's centre is put on a vertex.
            const { x, z } = split(mul(attribute("position"), (size - 1) / size));
            ground.dispose();
            const quad = B.MeshBuilder.CreateGround(
                "quad",
                { width: (2 * size) / (size - 1), height: (2 * size) / (size - 1) },
                scene,
            );
            quad.material = showing(
                scene,
                rebuilt(S.RebuildNormalStage.Pixel),
                block("VectorMerger", { x, y: mul(z, -1), z: 0.5, w: 1 }).xyzw,
            );
            const { pixels } = await render(scene, size);
            expectNormals(pixels, "per pixel");
        });
    }
});
