import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends, setHandedness, takeErrors } from "../harness/backends.js";
import {
    add,
    attribute,
    block,
    byteTexture,
    direction,
    emptyMaterial,
    imageOf,
    mul,
    op,
    reloaded,
    showing,
    system,
    toClip,
    transform,
    value,
    wire,
} from "../harness/graphs.js";
import { degrees, expectClose, pack, percentile, range, unit, worst } from "../harness/numbers.js";
import { ripple, rippleNormal, xyzOf } from "../harness/offsets.js";
import { bumps, environment, showNormals, sun } from "../harness/pbr.js";
import { built, frame, render, settle, UNDRAWN } from "../harness/render.js";
import { fineGround, perVertex, vertexData } from "../harness/vertices.js";

const ball = (scene, material) =>
    Object.assign(B.MeshBuilder.CreateSphere("ball", { diameter: 3, segments: 48 }, scene), { material });
const pattern = (scene, gammaSpace = false) =>
    byteTexture(
        scene,
        32,
        (u, v) => [0.3 + 0.6 * u, 0.25 + 0.6 * v, 0.5 + 0.4 * Math.sin(20 * u), 0.5 + 0.5 * Math.sin(25 * v)],
        { gammaSpace },
    );
const stock = (scene, settings = {}) =>
    Object.assign(new B.PBRMaterial("stock", scene), {
        metallic: 0.2,
        roughness: 0.45,
        albedoColor: new B.Color3(0.8, 0.4, 0.2),
        ...settings,
    });
const CLEAR = { clear: [0.1, 0.2, 0.3, 1] };

function lookAtGround(scene) {
    scene.activeCamera.position.set(0, 2.2, -1.2);
    scene.activeCamera.setTarget(B.Vector3.Zero());
}

/** The normals that a material on the common graph shades with. */
async function shadingNormals(scene, material) {
    showNormals(await built(material));
    const picture = await render(scene, 64);
    picture.data.forEach((x, i, data) => (data[i] = x === UNDRAWN ? x : 2 * x - 1));
    return picture;
}

onBackends("toNodeMaterial", (test) => {
    const FEATURES = {
        "maps, uv transforms and a second uv set": (scene) =>
            stock(scene, {
                albedoTexture: Object.assign(pattern(scene, true), { uScale: 2, vOffset: 0.3, wAng: 0.4 }),
                bumpTexture: Object.assign(bumps(scene), { level: 0.7, uScale: 2, vScale: 2 }),
                metallicTexture: pattern(scene),
                ambientTexture: Object.assign(pattern(scene), { coordinatesIndex: 1 }),
                useAmbientInGrayScale: true,
                ambientTextureStrength: 0.8,
            }),
        "a normal map whose uvs are turned": (scene) =>
            stock(scene, { bumpTexture: Object.assign(bumps(scene), { wAng: 1, uScale: -1 }) }),
        emission: (scene) =>
            stock(scene, {
                emissiveColor: new B.Color3(0.1, 0.5, 0.2),
                emissiveTexture: pattern(scene, true),
                emissiveIntensity: 1.5,
            }),
        "a cut-out with two sides": (scene) =>
            stock(scene, {
                albedoTexture: Object.assign(pattern(scene, true), { hasAlpha: true }),
                transparencyMode: B.Material.MATERIAL_ALPHATEST,
                backFaceCulling: false,
                twoSidedLighting: true,
            }),
        blending: (scene) =>
            stock(scene, {
                albedoTexture: Object.assign(pattern(scene, true), { hasAlpha: true }),
                useAlphaFromAlbedoTexture: true,
                alpha: 0.8,
                transparencyMode: B.Material.MATERIAL_ALPHABLEND,
            }),
        "a clear coat": (scene, material = stock(scene, { bumpTexture: bumps(scene) })) => {
            Object.assign(material.clearCoat, {
                isEnabled: true,
                intensity: 0.9,
                roughness: 0.4,
                texture: pattern(scene),
                bumpTexture: Object.assign(bumps(scene), { uScale: 3 }),
            });
            return material;
        },
        anisotropy: (scene, material = stock(scene, { metallic: 1, bumpTexture: bumps(scene) })) => {
            Object.assign(material.anisotropy, {
                isEnabled: true,
                intensity: 0.7,
                angle: 0.5,
                texture: pattern(scene),
            });
            return material;
        },
        "no light": (scene) => stock(scene, { unlit: true, albedoTexture: pattern(scene, true) }),
        "tone mapping under emission": (scene) => {
            Object.assign(scene.imageProcessingConfiguration, { toneMappingEnabled: true, exposure: 1.4 });
            return stock(scene, { emissiveColor: new B.Color3(0.6, 0.1, 0), indexOfRefraction: 1.8 });
        },
    };
    for (const [feature, create] of Object.entries(FEATURES)) {
        test(`keeps ${feature}`, async (scene) => {
            sun(scene);
            environment(scene);
            const mesh = ball(scene, create(scene));
            mesh.setVerticesData(
                "uv2",
                mesh.getVerticesData("uv").map((x) => 1 - x),
            );
            const expected = await render(scene, 96, 96, CLEAR);
            mesh.material = S.toNodeMaterial(mesh.material);
            expect(percentile((await render(scene, 96, 96, CLEAR)).differences(expected), 0.99)).to.be.below(2);
        });
    }

    for (const [feature, isRightHanded] of [
        ["emission", false],
        ["a normal map whose uvs are turned", true],
        ["a cut-out with two sides", false],
        ["a clear coat", false],
    ]) {
        test(`keeps ${feature} on a mesh with no normals`, async (scene) => {
            setHandedness(scene, isRightHanded);
            sun(scene);
            environment(scene);
            const mesh = Object.assign(B.MeshBuilder.CreateSphere("ball", { diameter: 3, segments: 4 }, scene), {
                material: FEATURES[feature](scene),
            });
            mesh.removeVerticesData("normal");
            const expected = await render(scene, 96, 96, CLEAR);
            mesh.material = S.toNodeMaterial(mesh.material);
            expect(percentile((await render(scene, 96, 96, CLEAR)).differences(expected), 0.99)).to.be.below(2);
        });
    }

    test("refuses by name what it would lose, unless told to drop it", async (scene) => {
        const source = stock(scene, { lightmapTexture: pattern(scene) });
        source.sheen.isEnabled = true;
        expect(() => S.toNodeMaterial(source)).to.throw('toNodeMaterial("stock") would lose: sheen, lightmap.');
        expect(() => S.toNodeMaterial(source, [], { drop: ["sheen"] })).to.throw("would lose: lightmap.");
        expect(() => S.toNodeMaterial(new B.StandardMaterial("old", scene))).to.throw(
            "expected a PBRMaterial, not StandardMaterial",
        );
        expect(await built(S.toNodeMaterial(source, [], { drop: true }))).to.be.instanceOf(B.NodeMaterial);
    });
});

onBackends("The common graph", (test) => {
    test("a moved mesh with no normals is shaded flat, per vertex and per pixel alike", async (scene) => {
        const mesh = B.MeshBuilder.CreateSphere("ball", { diameter: 3, segments: 4 }, scene).convertToFlatShadedMesh();
        mesh.material = S.createSurfaceMaterial("plain", scene);
        const flat = await shadingNormals(scene, mesh.material);
        mesh.removeVerticesData("normal");
        for (const stage of [S.RebuildNormalStage.Vertex, S.RebuildNormalStage.Pixel]) {
            mesh.material = S.createSurfaceMaterial("moved", scene, {
                position: (position) => add(position, [0, 0, 0]),
                options: { stage },
            });
            expect(worst((await shadingNormals(scene, mesh.material)).differences(flat))).to.be.below(1);
        }
    });

    test("a normal map does not tilt a mesh whose uvs are missing or all alike", async (scene) => {
        const mesh = ball(scene, S.createSurfaceMaterial("plain", scene));
        const plain = await shadingNormals(scene, mesh.material);
        mesh.material = S.createSurfaceMaterial(
            "mapped",
            scene,
            S.surfaceMaps({ normal: byteTexture(scene, 4, () => [0.8, 0.5, 0.9]) }),
        );
        expect(worst((await shadingNormals(scene, mesh.material)).differences(plain))).to.be.above(50);
        mesh.setVerticesData(
            "uv",
            mesh.getVerticesData("uv").map(() => 0),
        );
        expect(worst((await shadingNormals(scene, mesh.material)).differences(plain))).to.be.below(1);
        mesh.removeVerticesData("uv");
        expect(worst((await shadingNormals(scene, mesh.material)).differences(plain))).to.be.below(1);
    });

    test("layers, a detail normal, displacement and a grain combine, and survive saving", async (scene) => {
        sun(scene);
        environment(scene);
        const parts = [
            S.heightBlend({
                base: { albedoHeight: pattern(scene, true), metallic: 1, roughness: 0.3 },
                layers: [{ channel: S.PaintChannel.Slope, tint: B.Color3.Red() }],
            }),
            S.detailNormal({ detail: bumps(scene), tiling: 3 }),
            S.displacement({ height: pattern(scene), scale: 0.4 }),
            S.anisotropy({ angle: 1 }),
        ];
        const mesh = ball(scene, S.createSurfaceMaterial("all", scene, parts));
        const whole = await render(scene, 64);
        mesh.material = reloaded(mesh.material);
        expect(worst((await render(scene, 64)).differences(whole))).to.equal(0);
        for (const left of parts) {
            mesh.material = S.createSurfaceMaterial(
                "less",
                scene,
                parts.filter((part) => part !== left),
            );
            expect(percentile((await render(scene, 64)).differences(whole), 0.9)).to.be.above(3);
        }
    });

    test("is lit by an environment that comes later, and takes fog", async (scene) => {
        ball(scene, S.createSurfaceMaterial("plain", scene));
        expect((await render(scene, 16)).center[2]).to.be.below(0.01);
        environment(scene);
        expect((await render(scene, 16)).center[2]).to.be.above(0.2);
        Object.assign(scene, { fogMode: B.Scene.FOGMODE_LINEAR, fogStart: 0, fogEnd: 1, fogColor: B.Color3.Green() });
        expectClose((await render(scene, 16)).center, [0, 1, 0], 1e-3);
    });

    test("gives meshes that share it their own morphs", async (scene) => {
        const material = S.createSurfaceMaterial("shared", scene);
        for (const influence of [1, 0.01]) {
            const mesh = Object.assign(B.MeshBuilder.CreatePlane("plane", {}, scene), {
                material,
                morphTargetManager: new B.MorphTargetManager(scene),
            });
            const target = new B.MorphTarget("away", influence, scene);
            target.setPositions(mesh.getVerticesData("position").map((x, i) => (i % 3 ? x : x + 1.5)));
            mesh.morphTargetManager.addTarget(target);
        }
        const picture = await render(scene, 32);
        expect([picture.center[0], picture.at(27, 16)[0]]).not.to.include(UNDRAWN);
    });

    test("a specular factor of 0 leaves no highlight", async (scene) => {
        sun(scene, [0, 0, 1]);
        const mesh = ball(scene, null);
        const centers = [];
        for (const specular of [1, 0]) {
            mesh.material = S.createHeightBlendMaterial("blend", scene, {
                base: { albedo: B.Color3.Black(), roughness: 0.4, specular },
                layers: [{}],
            });
            centers.push((await render(scene, 32)).center[0]);
        }
        expect(centers[0]).to.be.above(0.3);
        expect(centers[1]).to.be.below(0.01);
    });

    test("a moving socket that reads the moved surface is told what to read", (scene) => {
        expect(() =>
            S.createSurfaceMaterial("circular", scene, { position: (_input, graph) => graph.worldPosition }),
        ).to.throw("restWorldPosition");
    });
});

onBackends("createDisplacementMaterial", (test) => {
    const slopeAt = (u) => 0.3 * 0.5 * Math.PI * Math.cos(2 * Math.PI * u);
    const maps = (scene) => ({
        height: byteTexture(scene, 64, (u) => [0.5 + 0.5 * Math.sin(2 * Math.PI * u)]),
        normal: byteTexture(scene, 64, (u) => pack(unit([-slopeAt(u), 0, 1]))),
        scale: 0.3,
    });

    test("a baked map and a rebuilt normal agree, so bumps count once", async (scene) => {
        lookAtGround(scene);
        const ground = fineGround(scene, 48);
        const { normal, ...relief } = maps(scene);
        const normalsOf = (options) =>
            shadingNormals(
                scene,
                (ground.material = S.createDisplacementMaterial("relief", scene, { ...relief, ...options })),
            );
        const baked = await normalsOf({ normal });
        const missBy = async (options) =>
            percentile(
                (await normalsOf(options)).pairs(baked).map(([a, b]) => degrees(a, b)),
                0.95,
            );
        expect(await missBy({})).to.be.below(1.5);
        expect(await missBy({ stage: S.RebuildNormalStage.Pixel })).to.be.below(1.5);
        expect(await missBy({ normal, mode: S.DisplacementMode.Rebuilt })).to.be.above(10);
    });

    test("a cone's rim stays closed however sharp, with no spike", async (scene) => {
        for (const height of [2, 0.15]) {
            const cone = B.MeshBuilder.CreateCylinder("cone", { diameterTop: 0.1, height }, scene);
            const feeds = { normal: new S.CloseSeamsBlock("seams").sharedNormal, height: value(0.6) };
            const moved = await perVertex(cone, wire(new S.DisplacementBlock("move"), feeds).output);
            const first = new Map();
            vertexData(cone, "position").forEach((rest, i) => {
                const key = rest.map((x) => Math.round(1e4 * x) + 0).join();
                expectClose(moved[i], first.get(key) ?? first.set(key, moved[i]).get(key), 1e-5);
                expect(Math.hypot(...rest.map((x, axis) => moved[i][axis] - x))).to.be.within(0.099, 0.32);
            });
            cone.dispose();
        }
    });

    test("subdivision keeps normals unit and a mesh updatable", (scene) => {
        const mesh = B.MeshBuilder.CreateIcoSphere("ico", { subdivisions: 1, flat: false, updatable: true }, scene);
        S.subdivideForDisplacement(mesh, 320);
        for (const normal of vertexData(mesh, "normal")) expect(Math.hypot(...normal)).to.be.closeTo(1, 1e-6);
        expect(mesh.isVertexBufferUpdatable("position")).to.equal(true);
    });

    test("freeing the cached vertex data keeps the picture, and is named if it comes before the first frame", async (scene) => {
        sun(scene);
        const mesh = ball(scene, S.createDisplacementMaterial("relief", scene, { height: pattern(scene), scale: 0.4 }));
        const before = await render(scene, 64);
        scene.clearCachedVertexData();
        expect(worst((await render(scene, 64)).differences(before))).to.equal(0);
        const late = ball(scene, mesh.material);
        scene.clearCachedVertexData();
        late.isReady(true);
        expect(takeErrors().join()).to.include("needs its vertex data");
    });

    test("a hard-edged cube stays closed", async (scene) => {
        const cube = B.MeshBuilder.CreateBox("cube", { size: 1.5 }, scene);
        S.subdivideForDisplacement(cube, 800);
        expect(cube.getTotalIndices() / 3).to.equal(768);
        const seams = new S.CloseSeamsBlock("seams");
        const height = wire(new S.SampleMapBlock("height"), { source: imageOf(pattern(scene)), uv: seams.sharedUV }).b;
        const moved = await perVertex(
            cube,
            wire(new S.DisplacementBlock("move"), { normal: seams.sharedNormal, height }).output,
        );
        const first = new Map();
        vertexData(cube, "position").forEach((rest, i) =>
            expectClose(moved[i], first.get(rest.join()) ?? first.set(rest.join(), moved[i]).get(rest.join()), 1e-6),
        );

        // Through any crack, the inside would show.
        cube.rotation.set(0.5, 0.7, 0);
        const insideRed = {
            albedo: () => block("Lerp", [[1, 0, 0], [0, 1, 0], new B.FrontFacingBlock("front").output]).output,
            options: { twoSided: true, pbr: { unlit: true } },
        };
        cube.material = S.createDisplacementMaterial(
            "closed",
            scene,
            { height: pattern(scene), scale: 0.3, midLevel: 0 },
            insideRed,
        );
        const { pixels } = await render(scene, 128);
        expect([pixels.filter(([red]) => red > 0.5).length, pixels.some(([, green]) => green > 0.5)]).to.deep.equal([
            0,
            true,
        ]);
    });

    test("subdivision carries colours and second uvs along", (scene) => {
        const ground = fineGround(scene, 1);
        const colorAt = ([x, , z]) => [x, z, x + z, 1 - x];
        ground.setVerticesData("color", vertexData(ground, "position").flatMap(colorAt));
        ground.setVerticesData(
            "uv2",
            vertexData(ground, "position").flatMap(([x, , z]) => [z, x]),
        );
        S.subdivideForDisplacement(ground, 32);
        const [colors, uvs] = [vertexData(ground, "color", 4), vertexData(ground, "uv2", 2)];
        expect(ground.getTotalIndices()).to.equal(96);
        vertexData(ground, "position").forEach((at, i) =>
            expectClose([...colors[i], ...uvs[i]], [...colorAt(at), at[2], at[0]], 1e-6),
        );
    });

    test("subdivision refuses what it would spoil, or could not hold", (scene) => {
        const box = B.MeshBuilder.CreateBox("box", {}, scene);
        expect(() => S.subdivideForDisplacement(box, 1e9)).to.throw(/"box".*over the limit/);
        box.skeleton = new B.Skeleton("bones", "id", scene);
        expect(() => S.subdivideForDisplacement(box)).to.throw(/"box".*bones/);
        expect(box.getTotalVertices()).to.equal(24);
    });
});

onBackends("rebuildNormals", (test) => {
    const inflate = (position, normal) => add(position, mul(normal, 0.1));
    const GRAPHS = {
        "a local offset, read in world space": (normal, world) => [
            transform(ripple(inflate(attribute("position"), normal)), world),
            direction(normal, world),
        ],
        "a world offset, along the same world normal that shades": (
            normal,
            world,
            worldNormal = op("Normalize", [direction(normal, world)]),
        ) => [
            block("VectorMerger", {
                xyzIn: ripple(xyzOf(inflate(transform(attribute("position"), world), worldNormal))),
                w: 1,
            }).xyzw,
            worldNormal,
        ],
        "a world offset, read in local space": (normal, world) => [
            block("VectorMerger", {
                xyzIn: ripple(xyzOf(transform(inflate(attribute("position"), normal), world))),
                w: 1,
            }).xyzw,
            op("Elbow", [normal]),
        ],
    };
    for (const [kind, graph] of Object.entries(GRAPHS)) {
        test(`mends ${kind}, and leaves the shape alone`, async (scene) => {
            lookAtGround(scene);
            const ground = fineGround(scene, 96);
            const [position, shaded] = graph(attribute("normal"), system("World"));
            ground.material = showing(scene, position, toClip(position));
            const places = await render(scene, 64);
            const material = (ground.material = showing(scene, shaded, toClip(position)));
            expect(S.rebuildNormals(material)).to.equal(S.rebuildNormals(material));
            const pairs = (await render(scene, 64)).pairs(places);
            expect(worst(pairs.map(([normal, place]) => degrees(normal, rippleNormal(place))))).to.be.below(0.3);
        });
    }

    test("refuses a graph that it cannot differentiate, and leaves it as it was", async (scene) => {
        const rock = Object.assign(
            block("TriPlanar", { position: attribute("position"), normal: attribute("normal") }),
            { name: "rock" },
        );
        const material = emptyMaterial(scene);
        material.addOutputNode(
            block("VertexOutput", [transform(add(attribute("position"), rock.r), system("WorldViewProjection"))]),
        );
        material.addOutputNode(block("FragmentOutput", { rgb: attribute("normal") }));
        const before = JSON.stringify(material.serialize());
        expect(() => S.rebuildNormals(material)).to.throw('TriPlanarBlock "rock"');
        expect(JSON.stringify(material.serialize())).to.equal(before);
        expect(() => S.rebuildNormals(emptyMaterial(scene, "empty"))).to.throw('rebuildNormals("empty")');
    });
});

onBackends("GerstnerWavesBlock", (test) => {
    const LISTED = [
        { direction: [3, 4], wavelength: 1.5, amplitude: 0.08, steepness: 0.9, phase: 1 },
        { direction: 2, wavelength: 0.9, amplitude: 0.04, steepness: 1.2, angularFrequency: 2 },
    ];
    function trochoid(waves, [x, , z], t) {
        return waves.reduce(
            (point, { direction: d, wavelength, amplitude, steepness, phase = 0, angularFrequency }) => {
                const [dx, dz] = d.length ? d.map((c) => c / Math.hypot(...d)) : [Math.cos(d), Math.sin(d)];
                const k = (2 * Math.PI) / wavelength;
                const theta = k * (dx * x + dz * z) - (angularFrequency ?? Math.sqrt(9.81 * k)) * t + phase;
                return [
                    point[0] + steepness * amplitude * dx * Math.cos(theta),
                    point[1] + amplitude * Math.sin(theta),
                    point[2] + steepness * amplitude * dz * Math.cos(theta),
                ];
            },
            [x, 0, z],
        );
    }
    const surface = (waves, time?) =>
        add(attribute("position"), wire(Object.assign(new S.GerstnerWavesBlock("waves"), { waves }), { time }).offset);

    test("the GPU, the CPU and the formula agree, for 2 and 64 waves, a day on", async (scene) => {
        const ground = fineGround(scene, 12);
        const rest = vertexData(ground, "position");
        for (const waves of [new S.WaveSet(LISTED), new S.WaveSet({ count: 64, size: 4, seed: 3 })]) {
            waves.time = 86_400.5;
            const points = await perVertex(ground, surface(waves));
            const normals = await perVertex(
                ground,
                wire(new S.RebuildNormalBlock("rebuild"), { position: surface(waves) }).normal,
            );
            rest.forEach(([x, , z], i) => {
                const [expected, normal] = [trochoid(waves.waves, rest[i], waves.time), new B.Vector3()];
                expectClose(points[i], expected, 1e-4);
                expectClose(waves.pointAt(x, z).asArray(), expected, 1e-7);
                expect(waves.heightAt(expected[0], expected[2], normal)).to.be.closeTo(expected[1], 1e-5);
                expect(
                    Math.max(
                        degrees(normals[i], normal.asArray()),
                        degrees(normals[i], waves.normalAt(x, z).asArray()),
                    ),
                ).to.be.below(0.05);
            });
        }
    });

    test("a wired time replaces the clock", async (scene) => {
        const ground = fineGround(scene, 2);
        expectClose(
            (await perVertex(ground, surface(new S.WaveSet(LISTED), value(2.5))))[0],
            trochoid(LISTED, vertexData(ground, "position")[0], 2.5),
            1e-4,
        );
    });

    test("waves change with no recompile, and a shared clock runs once", async (scene) => {
        const waves = new S.WaveSet(LISTED);
        const [first] = range(2).map(() =>
            Object.assign(fineGround(scene, 2), {
                material: S.createSurfaceMaterial("sea", scene, S.oceanWaves(waves)),
            }),
        );
        await settle(scene);
        const [{ effect }, before] = [first.subMeshes[0], waves.time];
        waves.waves[0].amplitude = 0.5;
        frame(scene);
        expect(waves.time - before).to.be.closeTo(scene.getEngine().getDeltaTime() / 1000, 1e-9);
        expect(first.subMeshes[0].effect).to.equal(effect);
        expect(first.getBoundingInfo().maximum.y).to.be.closeTo(0.54, 1e-6);
    });
});
