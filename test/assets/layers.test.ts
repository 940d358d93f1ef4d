import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { engineOf, newScene, onBackends } from "../harness/backends.js";
import { evaluate, wire } from "../harness/graphs.js";
import { hermite } from "../harness/layerReference.js";
import { clamp01, expectClose, percentile, range } from "../harness/numbers.js";
import { environment, sun } from "../harness/pbr.js";
import { render } from "../harness/render.js";
import { vertexData } from "../harness/vertices.js";

const textOf = async (file) => (await fetch(`/assets/curves/${file}`)).text();

async function terrain(scene, mode) {
    const map = (path) => new B.Texture(`/assets/pbr/${path}.png`, scene);
    const packed = (set) => ({
        albedoHeight: map(`${set}/${set}_alb_ht`),
        normalRoughness: map(`${set}/${set}_nrm_rgh`),
        tiling: 2,
    });
    const sand = {
        albedo: map("sand/sand_albedo"),
        normal: map("sand/sand_normal"),
        flipGreen: true,
        roughness: map("sand/sand_roughness"),
        height: map("sand/sand_depth"),
        tiling: 3,
    };
    const moss = { ...packed("ground037"), paintCurve: S.RemapCurve.FromGodot(await textOf("buildup_curve.tres")) };
    const waves = Object.assign(new S.WaveSet({ size: 3, count: 3 }), { time: 1 });

    const ground = B.MeshBuilder.CreateGround("ground", { width: 4, height: 4, subdivisions: 64 }, scene);
    ground.setVerticesData(
        "color",
        vertexData(ground, "position").flatMap(([x, , z]) => [clamp01(0.45 + 0.35 * x), clamp01(0.4 * z - 0.2), 0, 1]),
    );
    ground.material = S.createHeightBlendMaterial(
        "terrain",
        scene,
        { base: packed("rock023"), layers: [sand, moss], mode },
        [S.detailNormal({ detail: sand.normal, flipGreen: true, tiling: 9, strength: 0.5 }), S.oceanWaves(waves)],
    );
    sun(scene, [0.8, -0.6, 0.4]);
    environment(scene);
    Object.assign(scene.activeCamera, { position: new B.Vector3(0, 2.6, -2.9), target: new B.Vector3(0, 0, -0.3) });
    return render(scene, 512, 384);
}

onBackends(
    "Real texture sets",
    (test) => {
        for (const mode of ["Burn", "HeightPerLayer"]) {
            test(`rock, sand and moss blend in mode ${mode} on a waving lit mesh, alike on both back ends`, async (scene) => {
                const other = newScene(await engineOf("WebGL2"));
                const [here, there] = [
                    await terrain(scene, S.HeightBlendMode[mode]),
                    await terrain(other, S.HeightBlendMode[mode]),
                ];
                await Promise.all([here.keep(`terrain ${mode} WebGPU`), there.keep(`terrain ${mode} WebGL2`)]);
                other.dispose();
                expect(percentile(here.differences(there), 0.95)).to.be.below(4);
                const warmth = (x) =>
                    range(400).reduce(
                        (total, i) => total + (([red, , blue]) => red - blue)(here.at(x + (i % 20), 150 + i / 20)),
                        0,
                    ) / 400;
                expect(warmth(470) - warmth(20), "sand is on the right").to.be.above(0.05);
            });
        }
    },
    ["WebGPU"],
);

onBackends("Real Godot curves", (test) => {
    test("a Godot 4 and a Godot 3 curve load and draw", async (scene) => {
        const [buildup, heights] = [
            S.RemapCurve.FromGodot(await textOf("buildup_curve.tres")),
            S.RemapCurve.FromGodot(await textOf("heightmap_curve.tres")),
        ];
        expect(buildup.evaluate(0.5)).to.be.closeTo(0.5 + (2.46118 - 0.111189) / 8, 1e-9);
        expect([heights.points.length, heights.evaluate(0), heights.evaluate(2)]).to.deep.equal([
            8,
            -32,
            heights.evaluate(1),
        ]);
        expect(heights.evaluate(1)).to.be.closeTo(96, 1e-9);
        for (const curve of [buildup, heights]) {
            const rows = range(200).map((i) => [i / 199]);
            const drawn = await evaluate(
                scene,
                rows,
                (input) => wire(Object.assign(new S.CurveRemapBlock("curve"), { curve }), { input }).output,
            );
            expectClose(
                drawn.map(([y]) => y),
                rows.map(([x]) => hermite(curve.points, x)),
                1e-3,
            );
        }
    });
});
