import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import { byteTexture, wire } from "../harness/graphs.js";
import { pack, unit, worst } from "../harness/numbers.js";
import { showNormals } from "../harness/pbr.js";
import { render } from "../harness/render.js";

const [X, Y, Z] = pack(unit([0.4, 0.6, 1]));
const surface = (scene, sockets) => S.createSurfaceMaterial("mapped", scene, sockets);
const layered = (scene, base, layer) =>
    S.createHeightBlendMaterial("layers", scene, { base, layers: [layer], paint: new B.Color4(0.8, 0, 0, 1) });

const TAKERS = {
    surfaceMaps: (scene, normal, format) => surface(scene, S.surfaceMaps({ normal, ...format })),
    "surfaceMaps, from a port": (scene, map, format) =>
        surface(scene, S.surfaceMaps({ normal: (graph) => graph.sample("map", map).rgb, ...format })),
    detailNormal: (scene, detail, format) => surface(scene, S.detailNormal({ detail, ...format })),
    "a detail material's base": (scene, normal, { flipGreen, deriveZ }) =>
        S.createDetailNormalMaterial("detail", scene, {
            normal,
            detail: byteTexture(scene, 2, () => [0.5, 0.5, 1]),
            flipBaseGreen: flipGreen,
            deriveZ,
        }),
    "a displacement material": (scene, normal, format) =>
        S.createDisplacementMaterial("relief", scene, { normal, height: 0.5, ...format }),
    "a brushed metal": (scene, normal, format) => S.createBrushedMetalMaterial("brushed", scene, { normal, ...format }),
    "a blend's base": (scene, normal, format) => layered(scene, { normal, ...format }, { roughness: 0.5 }),
    "a packed layer": (scene, normalRoughness, format) => layered(scene, {}, { normalRoughness, ...format }),
    "a triplanar layer": (scene, normal, format) =>
        layered(scene, {}, { normal, projection: S.LayerProjection.Triplanar, ...format }),
    TriplanarGradientBlock: (scene, map, format) =>
        surface(scene, {
            worldNormal(worldNormal, graph) {
                const { gradient } = wire(Object.assign(new S.TriplanarGradientBlock("rock"), format), {
                    source: graph.image("rock", map),
                });
                return wire(new S.ResolveGradientBlock("resolve"), { worldNormal, gradient }).output;
            },
        }),
};

onBackends("A green-down or two-channel normal map", (test) => {
    for (const [taker, materialOf] of Object.entries(TAKERS)) {
        test(`gives the normals of a plain one in ${taker}, on a turned texture`, async (scene) => {
            const plane = B.MeshBuilder.CreatePlane("plane", { size: 3 }, scene);
            const normalsFrom = (texel, format) => {
                plane.material = materialOf(
                    scene,
                    Object.assign(
                        byteTexture(scene, 2, () => texel),
                        { wAng: 0.7 },
                    ),
                    format,
                );
                showNormals(plane.material);
                return render(scene, 8);
            };
            const expected = await normalsFrom([X, Y, Z], {});
            expect(
                worst((await normalsFrom([X, 1 - Y, Z], { flipGreen: true })).differences(expected)),
                "green-down",
            ).to.be.below(1);
            expect(
                worst((await normalsFrom([X, 1 - Y, 0], { flipGreen: true, deriveZ: true })).differences(expected)),
                "two channels",
            ).to.be.below(1);
            expect(worst((await normalsFrom([X, 1 - Y, Z], {})).differences(expected)), "not declared").to.be.above(50);
        });
    }
});
