import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends, takeErrors } from "../harness/backends.js";
import {
    add,
    attribute,
    block,
    byteTexture,
    direction,
    floatTexture,
    fn,
    imageOf,
    mul,
    op,
    showing,
    sin,
    split,
    system,
    transform,
    value,
    vec3,
    wire,
} from "../harness/graphs.js";
import { cross, degrees, expectClose, percentile, range, unit, worst } from "../harness/numbers.js";
import { lifted, noise, ripple, rippleNormal, twist, xyzOf } from "../harness/offsets.js";
import { pause, render } from "../harness/render.js";
import {
    errorsAgainstGeometry,
    fineGround,
    fineSphere,
    perVertex,
    perVertexMaterial,
    readVertices,
    vertexData,
} from "../harness/vertices.js";

const position = () => attribute("position");
const rebuilt = (moved, settings = {}) =>
    wire(Object.assign(new S.RebuildNormalBlock("rebuild"), settings), { position: moved });
const inflated = (height, from = position(), normal = attribute("normal")) => add(from, mul(normal, height));
const uvWave = (uv = attribute("uv")) =>
    mul(sin(mul(split(uv).x, 4 * Math.PI)), sin(mul(split(uv).y, Math.PI)), sin(mul(split(uv).y, Math.PI)), 0.15);

/** `graph` is called twice: to read the moved positions back, and to rebuild their normals. */
async function expectTrueNormals(mesh, graph, { isMirrored = false, within = 0.5 } = {}) {
    const moved = await perVertex(mesh, graph());
    const errors = errorsAgainstGeometry(mesh, moved, await perVertex(mesh, rebuilt(graph()).normal), isMirrored);
    expect(percentile(errors, 0.99)).to.be.below(within);
}

function painted(mesh) {
    mesh.setVerticesData(
        "color",
        vertexData(mesh, "position").flatMap(([x, y, z]) => [
            0.5 + 0.5 * Math.sin(2 * x + y),
            0.5 + 0.5 * Math.cos(3 * z),
            0,
            1,
        ]),
    );
    return mesh;
}

function posed() {
    const morphs = new B.MorphTargetsBlock("morphs");
    const world = block("Bones", { world: new B.InstancesBlock("instances").output }).output;
    return { position: morphs.positionOutput, normal: morphs.normalOutput, uv: morphs.uvOutput, world };
}

function skinned(mesh, matrices, weightAt = () => 0) {
    const skeleton = (mesh.skeleton = new B.Skeleton("skeleton", "id", mesh.getScene()));
    matrices.forEach((matrix, i) =>
        new B.Bone(`bone ${i}`, skeleton, null, B.Matrix.Identity()).getLocalMatrix().copyFrom(matrix),
    );
    skeleton.bones.forEach((bone) => bone.markAsDirty());
    const rest = vertexData(mesh, "position");
    mesh.setVerticesData(
        "matricesIndices",
        rest.flatMap(() => [0, 1, 0, 0]),
    );
    mesh.setVerticesData(
        "matricesWeights",
        rest.flatMap((at) => [1 - weightAt(at), weightAt(at), 0, 0]),
    );
    return mesh;
}

function morphedBy(mesh, matrix, influence = 1) {
    const turned = (kind, width) =>
        vertexData(mesh, kind, width).flatMap((v) =>
            B.Vector3.TransformNormal(B.Vector3.FromArray(v), matrix).asArray(),
        );
    const target = new B.MorphTarget("turn", influence, mesh.getScene());
    target.setPositions(turned("position", 3));
    target.setNormals(turned("normal", 3));
    if (mesh.isVerticesDataPresent("tangent")) target.setTangents(turned("tangent", 4));
    mesh.morphTargetManager = new B.MorphTargetManager(mesh.getScene());
    mesh.morphTargetManager.addTarget(target);
    return mesh;
}

const withTangents = (ground, w = -1) =>
    ground.setVerticesData(
        "tangent",
        range(ground.getTotalVertices()).flatMap(() => [1, 0, 0, w]),
    );
const Y_TO_X = B.Matrix.RotationZ(-Math.PI / 2);

onBackends("RebuildNormalBlock", (test) => {
    test("y = 0.5 sin x at x = 0", async (scene) => {
        const from = position();
        const normals = await perVertex(
            fineGround(scene, 2),
            rebuilt(lifted(from, mul(sin(split(from).x), 0.5))).normal,
        );
        expectClose(normals[4], [-0.447, 0.894, 0], 5e-4);
    });

    test("a ripple is within 0.05° of the closed form, with its stretch", async (scene) => {
        const ground = fineGround(scene, 32);
        const expected = vertexData(ground, "position").map(rippleNormal);
        const { normal, stretch } = rebuilt(ripple(position()));
        const results = await perVertex(ground, block("VectorMerger", { xyzIn: normal, w: stretch }).xyzw);
        expect(worst(results.map((n, i) => degrees(n, expected[i])))).to.be.below(0.05);
        expect(worst(results.map((n, i) => Math.abs(n[3] - Math.hypot(...expected[i]))))).to.be.below(1e-3);
    });

    test("no offset gives the mesh's own normal and tangent, authored ones too", async (scene) => {
        const card = B.MeshBuilder.CreatePlane("card", {}, scene);
        card.setVerticesData(
            "normal",
            range(4).flatMap(() => [0, 1, 0]),
        );
        card.setVerticesData(
            "tangent",
            range(4).flatMap(() => [0.6, 0, 0.8, -1]),
        );
        for (const n of await perVertex(card, rebuilt(position()).normal)) expectClose(n, [0, 1, 0], 1e-6);
        for (const t of await perVertex(card, rebuilt(position()).tangent)) expectClose(t, [0.6, 0, 0.8, -1], 1e-6);
        const sphere = fineSphere(scene, 8);
        const own = vertexData(sphere, "normal");
        (await perVertex(sphere, rebuilt(position()).normal)).forEach((n, i) => expectClose(n, own[i], 1e-5));
    });

    test("an inflated sphere is radial at its poles and seam too", async (scene) => {
        const sphere = fineSphere(scene, 16);
        const radial = vertexData(sphere, "position");
        expect(
            worst((await perVertex(sphere, rebuilt(inflated(0.1)).normal)).map((n, i) => degrees(n, radial[i]))),
        ).to.be.below(0.05);
    });

    test("5,000 units from the origin it is as good as float32", async (scene) => {
        const ground = fineGround(scene, 32);
        ground.position.set(5000, 0, 5000);
        const normals = await perVertex(ground, rebuilt(ripple(xyzOf(transform(position(), system("World"))))).normal);
        const expected = vertexData(ground, "position").map(([x, y, z]) => rippleNormal([x + 5000, y, z + 5000]));
        // At 20,000 radians one float32 step is 0.002, or 0.11°.
        expect(worst(normals.map((n, i) => degrees(n, expected[i])))).to.be.below(0.15);
    });

    test("a collapsed surface gives the rest normal", async (scene) => {
        const sphere = fineSphere(scene, 8);
        const own = vertexData(sphere, "normal");
        for (const graph of [() => mul(position(), 0), () => vec3(split(position()).x, 0, 0)]) {
            (await perVertex(sphere, rebuilt(graph()).normal)).forEach((n, i) => expectClose(n, own[i], 1e-5));
        }
    });

    test("a branch that is not taken cannot leak its NaN", async (scene) => {
        const from = position();
        const { x } = split(from);
        const height = block(
            "Conditional",
            { a: x, b: 0.1, true: mul(x, fn("Sqrt", x)), false: mul(x, 0.5) },
            { condition: B.ConditionalBlockConditions.GreaterThan },
        ).output;
        const [left, , right] = await perVertex(fineGround(scene, 2), rebuilt(lifted(from, height)).normal);
        expectClose(left, unit([-0.5, 1, 0]), 1e-4);
        expectClose(right, unit([-1.5, 1, 0]), 1e-4);
    });

    const texture = (scene, uv, settings = {}) => {
        const smooth = floatTexture(
            scene,
            512,
            512,
            (x, y) => Array(4).fill(0.5 + 0.4 * Math.sin((x * Math.PI) / 128) * Math.cos((y * Math.PI) / 256)),
            B.Texture.BILINEAR_SAMPLINGMODE,
        );
        Object.assign(smooth, { wrapU: B.Texture.WRAP_ADDRESSMODE, wrapV: B.Texture.WRAP_ADDRESSMODE, ...settings });
        return block("Texture", [uv], { texture: smooth }).r;
    };
    const custom = (input) => {
        const made = new B.CustomBlock("custom");
        made.options = {
            name: "Hill",
            target: "Neutral",
            functionName: "hill",
            inParameters: [{ name: "p", type: "Vector3" }],
            outParameters: [{ name: "h", type: "Float" }],
            code: ["void hill(vec3 p, out float h) { h = 0.3 * exp(-3.0 * dot(p, p)); }"],
        };
        input.connectTo(made.inputs[0]);
        return made.outputs[0];
    };
    class UsersOwnBlock extends B.NegateBlock {
        getClassName() {
            return "UsersOwnBlock";
        }
        _buildBlock(state) {
            state.compilationString += `${state._declareOutput(this.output)} = 0.2 * sin(3.0 * ${this.value.associatedVariableName});\n`;
            return this;
        }
    }
    function looped(from, iterations) {
        const loop = block("Loop", { input: 0, ...(iterations && { iterationsInput: iterations }) }, { iterations: 3 });
        const read = block("StorageRead", [loop.loopID]);
        const octave = add(loop.index, 1);
        block("StorageWrite", [
            loop.loopID,
            add(mul(read.value, 0.8), mul(sin(mul(add(split(from).x, split(from).z), octave)), 0.1)),
        ]);
        return loop.output;
    }
    function loopedOver(term) {
        const loop = block("Loop", { input: 0 }, { iterations: 3 });
        block("StorageWrite", [
            loop.loopID,
            add(block("StorageRead", [loop.loopID]).value, mul(term(add(loop.index, 1)), 0.03)),
        ]);
        return lifted(position(), loop.output);
    }
    function teleported(port) {
        const [entry, exit] = [new B.NodeMaterialTeleportInBlock("in"), new B.NodeMaterialTeleportOutBlock("out")];
        port.connectTo(entry.input);
        entry.attachToEndpoint(exit);
        return exit.output;
    }
    const waves = () => Object.assign(new S.WaveSet({ size: 3, count: 4, choppiness: 0.6 }), { time: 3 });

    const KINDS = {
        "a ripple": [fineGround, () => ripple(position())],
        "a twist": [fineSphere, () => twist(position())],
        "simplex noise along the normal": [
            (scene) => fineSphere(scene, 128),
            () => inflated(mul(noise(position()), 0.15)),
        ],
        "uvs, over a seam": [fineSphere, () => inflated(uvWave())],
        "vertex colours": [
            (scene) => painted(fineSphere(scene)),
            () => inflated(mul(block("ColorSplitter", [attribute("color")]).r, 0.3)),
        ],
        "the normal itself": [
            (scene) => B.MeshBuilder.CreateTorus("torus", { tessellation: 160, thickness: 0.6, diameter: 1.4 }, scene),
            () => add(position(), mul(sin(mul(attribute("normal"), 2)), 0.1)),
        ],
        "colours on geometry with no indices": [
            (scene) => painted(fineGround(scene, 96)).convertToUnIndexedMesh(),
            () => inflated(mul(block("ColorSplitter", [attribute("color")]).g, 0.3)),
        ],
        "uvs, on a mesh that has none": [
            (scene) => (fineGround(scene).removeVerticesData("uv"), scene.meshes[0]),
            () => inflated(uvWave(), ripple(position())),
        ],
        "a texture": [fineGround, (scene) => lifted(position(), mul(texture(scene, attribute("uv")), 0.3))],
        "a scaled texture": [
            fineGround,
            (scene) => lifted(position(), mul(texture(scene, attribute("uv"), { uScale: 0.5, vOffset: 0.2 }), 0.3)),
        ],
        "cloud noise": [
            (scene) => fineGround(scene, 200),
            () => lifted(position(), mul(block("Cloud", [position()], { octaves: 1 }).output, 0.3)),
        ],
        "a user's own block": [
            fineGround,
            () => lifted(position(), wire(new UsersOwnBlock("own"), { value: split(position()).x }).output),
        ],
        "a loop": [fineGround, () => lifted(position(), looped(position()))],
        "a loop whose count is a uniform": [fineGround, () => lifted(position(), looped(position(), 2))],
        "octaves of noise in a loop": [
            fineGround,
            () => loopedOver((octave) => op("SimplexPerlin3D", [op("Scale", [position(), mul(octave, 0.4)])])),
        ],
        "the same noise in each round of a loop": [
            fineGround,
            () => loopedOver((octave) => mul(op("SimplexPerlin3D", [position()]), octave)),
        ],
        "one of our blocks in a loop": [
            fineGround,
            () =>
                loopedOver(
                    (octave) =>
                        wire(Object.assign(new S.CurveRemapBlock("curve"), { curve: S.RemapCurve.Preset("smooth") }), {
                            input: mul(split(position()).x, octave),
                        }).output,
                ),
        ],
        "elbows and teleports": [fineGround, () => op("Elbow", [teleported(ripple(op("Elbow", [position()])))])],
        "Gerstner waves": [
            (scene) => fineGround(scene, 256),
            () => add(position(), Object.assign(new S.GerstnerWavesBlock("waves"), { waves: waves() }).offset),
        ],
        "a curve and a displacement": [
            fineSphere,
            () =>
                wire(new S.DisplacementBlock("move"), {
                    height: wire(
                        Object.assign(new S.CurveRemapBlock("curve"), { curve: S.RemapCurve.Preset("smooth") }),
                        { input: add(uvWave(), 0.5) },
                    ).output,
                }).output,
        ],
        "a second offset along a rebuilt normal": [
            fineGround,
            (_scene, first = ripple(position())) => inflated(0.05, first, rebuilt(first).normal),
        ],
    };
    for (const [kind, [mesh, graph]] of Object.entries(KINDS))
        test(`follows the geometry for ${kind}`, (scene) => expectTrueNormals(mesh(scene), () => graph(scene)));

    test("follows the geometry for a CustomBlock, which is GLSL on either back end", async (scene) => {
        const ground = fineGround(scene);
        const read = (port) =>
            readVertices(
                ground,
                perVertexMaterial(scene, port, Object.assign(new B.NodeMaterial("glsl", scene), { ignoreAlpha: true })),
            );
        const moved = await read(lifted(position(), custom(position())));
        expect(
            percentile(
                errorsAgainstGeometry(
                    ground,
                    moved,
                    await read(rebuilt(lifted(position(), custom(position()))).normal),
                ),
                0.99,
            ),
        ).to.be.below(0.5);
    });

    test("Worley noise is right away from its creases", async (scene) => {
        const ground = fineGround(scene, 256);
        const graph = () => lifted(position(), mul(block("WorleyNoise3D", [mul(position(), 0.7), 1]).x, 0.3));
        expect(
            percentile(
                errorsAgainstGeometry(
                    ground,
                    await perVertex(ground, graph()),
                    await perVertex(ground, rebuilt(graph()).normal),
                ),
                0.95,
            ),
        ).to.be.below(0.5);
    });

    test("takes the same noise as Babylon's block draws", async (scene) => {
        const sphere = fineSphere(scene, 32);
        const stock = await perVertex(sphere, noise(position(), 7));
        const height = noise(position(), 7);
        const ours = await perVertex(
            sphere,
            block("VectorMerger", { xyzIn: rebuilt(inflated(height)).normal, w: height }).xyzw,
        );
        expect(worst(ours.map((pixel, i) => Math.abs(pixel[3] - stock[i][0])))).to.be.below(1e-4);
    });

    for (const isRightHanded of [false, true]) {
        for (const scale of [
            [1, 2, 0.5],
            [-1, 1.5, 1],
        ]) {
            test(`faces outward in world space at scale ${scale}, ${isRightHanded ? "right" : "left"}-handed`, async (scene) => {
                scene.useRightHandedSystem = isRightHanded;
                const sphere = fineSphere(scene, 140);
                sphere.scaling.fromArray(scale);
                sphere.rotation.set(0.3, 1, 0.2);
                const graph = () => ripple(xyzOf(transform(inflated(uvWave()), system("World"))));
                await expectTrueNormals(sphere, graph, { isMirrored: scale[0] < 0 });
            });
        }
    }

    test("stays in local space when only the offset reads world space", async (scene) => {
        const ground = fineGround(scene);
        ground.scaling.x = -1;
        await expectTrueNormals(ground, () =>
            lifted(position(), mul(sin(mul(split(transform(position(), system("World"))).x, 3)), 0.2)),
        );
    });

    const posedGraph = () => {
        const pose = posed();
        return transform(inflated(uvWave(pose.uv), twist(pose.position), pose.normal), pose.world);
    };
    const TURN = B.Matrix.RotationYawPitchRoll(0.7, 0.4, -1);
    test("follows a rigidly posed bone", (scene) =>
        expectTrueNormals(skinned(fineSphere(scene, 100), [TURN]), posedGraph));
    test("follows a rigid morph that has tangents", (scene) =>
        expectTrueNormals(morphedBy(withTangents(fineGround(scene, 160)), TURN), posedGraph));
    test("follows a rigid morph that has none", (scene) =>
        expectTrueNormals(morphedBy(fineGround(scene, 160), Y_TO_X), posedGraph));
    test("follows a sheared, mirrored thin instance", (scene) => {
        const sphere = fineSphere(scene, 140);
        sphere.thinInstanceAdd(
            B.Matrix.Scaling(-1, 2, 0.7)
                .multiply(TURN)
                .multiply(B.Matrix.Scaling(1, 1, 1.5)),
        );
        return expectTrueNormals(sphere, posedGraph, { isMirrored: true });
    });

    test("with no offset, a blended pose gives Babylon's own normal", async (scene) => {
        const sphere = morphedBy(
            skinned(fineSphere(scene, 16), [B.Matrix.Identity(), TURN], ([, y]) => 0.5 + y / 2),
            Y_TO_X,
            0.4,
        );
        const [ours, stock] = [posed(), posed()];
        const expected = await perVertex(sphere, direction(stock.normal, stock.world));
        expect(
            worst(
                (await perVertex(sphere, rebuilt(transform(ours.position, ours.world)).normal)).map((n, i) =>
                    degrees(n, expected[i]),
                ),
            ),
        ).to.be.below(0.01);
    });

    test("a pose turns the offset with it, and an instance deforms about itself", async (scene) => {
        const moved = async (mesh) => {
            const pose = posed();
            return (
                await perVertex(
                    mesh,
                    transform(
                        wire(new S.DisplacementBlock("move"), { height: value(0.6), position: pose.position }).output,
                        pose.world,
                    ),
                )
            )[4];
        };
        for (const turned of [(ground) => skinned(ground, [Y_TO_X]), (ground) => morphedBy(ground, Y_TO_X)]) {
            const ground = turned(fineGround(scene, 2));
            expectClose(await moved(ground), [0.1, 0, 0], 1e-6);
            ground.dispose();
        }
        const source = fineGround(scene, 2);
        source.isVisible = false;
        Object.assign(source.createInstance("instance"), {
            alwaysSelectAsActiveMesh: true,
            isVisible: true,
        }).position.x = 10;
        expectClose(await moved(source), [10, 0.1, 0], 1e-6);
    });

    test("fits once for shared geometry, and again when its data changes, frozen or not", async (scene) => {
        const ground = fineGround(scene, 8);
        const material = perVertexMaterial(scene, rebuilt(lifted(position(), split(attribute("uv")).x)).normal);
        const slopes = () =>
            scene
                .getEngine()
                .getLoadedTexturesCache()
                .filter(
                    ({ source, type }) =>
                        source === B.InternalTextureSource.Raw && type === B.Constants.TEXTURETYPE_FLOAT,
                );
        const others = slopes().length;
        expectClose((await readVertices(ground, material))[40], unit([-0.5, 1, 0]), 1e-5);
        const first = slopes();
        expect(first).to.have.length(others + 1);
        await readVertices(ground.clone("twin"), material);
        expect(slopes()).to.have.ordered.members(first);
        for (const slope of [1, 2]) {
            ground.updateVerticesData(
                "uv",
                ground.getVerticesData("uv").map((x) => 2 * x),
            );
            expectClose((await readVertices(ground, material))[40], unit([-slope, 1, 0]), 1e-5);
            material.freeze();
        }
    });

    for (const hasTangents of [true, false]) {
        test(`the tangent follows u over the moved surface, ${hasTangents ? "from the mesh's" : "on a mesh with none"}`, async (scene) => {
            const ground = hasTangents ? withTangents(fineGround(scene, 16)) : fineGround(scene, 16);
            const rest = vertexData(ground, "position");
            (await perVertex(ground, rebuilt(ripple(position())).tangent)).forEach((t, i) => {
                const n = rippleNormal(rest[i]);
                expect(degrees(t, [1, -n[0], 0])).to.be.below(0.05);
                // Ground's v rises along +z.
                expect(t[3] * cross(n, t)[2]).to.be.above(0);
            });
        });
    }

    test("per pixel, two triangles show a ripple, a uv wave and a texture", async (scene) => {
        const ground = Object.assign(fineGround(scene, 1), { alwaysSelectAsActiveMesh: true });
        const fromAbove = (rest = split(position())) =>
            block("VectorMerger", { x: rest.x, y: rest.z, z: 0.5, w: 1 }).xyzw;
        const cases = [
            [() => ripple(position()), rippleNormal, 0.05],
            [
                () => transform(inflated(mul(sin(mul(split(attribute("uv")).x, 6)), 0.2)), system("World")),
                ([x]) => [-0.6 * Math.cos(3 * (x + 1)), 1, 0],
                0.05,
            ],
            [
                () => lifted(position(), looped(position())),
                ([x, , z]) =>
                    [
                        [0.64, 0.8, 1].reduce(
                            (total, weight, i) => total - 0.1 * weight * (i + 1) * Math.cos((i + 1) * (x + z)),
                            0,
                        ),
                    ].flatMap((slope) => [slope, 1, slope]),
                0.05,
            ],
            [
                () => lifted(position(), mul(texture(scene, attribute("uv")), 0.3)),
                (
                    [x, , z],
                    u = (256 * (x + 1) - 0.5) * (Math.PI / 128),
                    v = (256 * (z + 1) - 0.5) * (Math.PI / 256),
                ) => [-0.24 * Math.PI * Math.cos(u) * Math.cos(v), 1, 0.12 * Math.PI * Math.sin(u) * Math.sin(v)],
                0.5,
            ],
        ];
        for (const [graph, normalAt, within] of cases) {
            ground.material = showing(
                scene,
                rebuilt(graph(), { stage: S.RebuildNormalStage.Pixel }).normal,
                fromAbove(),
            );
            const { pixels } = await render(scene, 32);
            expect(
                worst(
                    pixels.map((n, i) =>
                        degrees(n, normalAt([((i % 32) + 0.5) / 16 - 1, 0, (Math.floor(i / 32) + 0.5) / 16 - 1])),
                    ),
                ),
            ).to.be.below(within);
        }
    });

    test("an 8-bit height is differenced over the mesh's spacing, not its rounding", async (scene) => {
        const height = byteTexture(
            scene,
            1024,
            (u, v) => [0.5 + 0.5 * Math.sin(2 * Math.PI * u) * Math.sin(2 * Math.PI * v)],
            { mipmaps: false },
        );
        const graph = () =>
            lifted(position(), mul(wire(new S.SampleMapBlock("height"), { source: imageOf(height) }).r, 0.15));
        await expectTrueNormals(fineGround(scene, 48), graph, { within: 0.6 });
    });

    test("names a block that it cannot take a slope through", async (scene) => {
        const errorsOf = async (material) => {
            while (material.buildIsInProgress) await pause();
            return takeErrors().join();
        };
        const triplanar = Object.assign(block("TriPlanar", { position: position(), normal: attribute("normal") }), {
            name: "my rock",
        });
        expect(await errorsOf(showing(scene, rebuilt(lifted(position(), triplanar.r)).normal))).to.match(
            /RebuildNormalBlock "rebuild".*TriPlanarBlock "my rock"/,
        );
    });
});

onBackends("The three-evaluation recipe", (test) => {
    for (const [kind, mesh, offset] of [
        ["ripple", fineGround, ripple],
        ["twist", fineSphere, twist],
    ]) {
        test(`follows a ${kind} within 0.5°, with no tangents`, async (scene) => {
            const surface = mesh(scene);
            const neighbors = new S.NeighborPositionsBlock("neighbours");
            const feeds = {
                position: offset(position()),
                alongTangent: offset(neighbors.alongTangent),
                alongBitangent: offset(neighbors.alongBitangent),
            };
            const normals = await perVertex(surface, wire(new S.NormalFromPositionsBlock("normal"), feeds).normal);
            expect(
                percentile(errorsAgainstGeometry(surface, await perVertex(surface, offset(position())), normals), 0.99),
            ).to.be.below(0.5);
        });
    }
});
