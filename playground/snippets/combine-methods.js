import { linear } from "../shared/colors.js";
import { namesOf, offer, setBlock } from "../shared/controls.js";
import { smoothstep } from "../shared/noise.js";
import { animate, createStage, label } from "../shared/stage.js";
import { bake, packNormal, paintTexture } from "../shared/textures.js";

const {
    attribute,
    createForwardLightingMaterial,
    MapContent,
    NormalCombineBlock,
    NormalCombineMethod,
    uniform,
    wire,
} = SurfaceBlocks;
const { color3, defineBlock, float, length, mul, normalize, sub } = SurfaceBlocks.shader;
const { Color3, Quaternion, Vector3 } = BABYLON;

const SIZE = 512;
const HEAT = ["#10143a", "#6a1f8a", "#e0483c", "#ffb02e", "#fffbd0"];

const dome = (u, v) => ({ height: Math.sqrt(Math.max(0, 0.4 - (u - 0.5) ** 2 - (v - 0.5) ** 2)) });
const studs = (u, v) => ({
    height: smoothstep(0.5, 0.05, Math.hypot(((7 * u) % 1) - 0.5, ((7 * v) % 1) - 0.5)),
});

const COMBINERS = [
    ...namesOf(NormalCombineMethod).map((name) => [
        name,
        (base, detail) =>
            wire(Object.assign(new NormalCombineBlock("Combine"), { method: NormalCombineMethod[name] }), {
                base,
                detail,
            }).output,
    ]),
    [
        "Babylon's NormalBlendBlock",
        (normalMap0, normalMap1) =>
            wire(new BABYLON.NormalBlendBlock("Combine"), { normalMap0, normalMap1 }).output,
    ],
];

/** The right answer, worked out on the CPU: the detail, turned by the rotation that takes flat to the base. */
function paintTruth(base, detail, scene) {
    const turn = new Quaternion();
    return paintTexture("True rotation", scene, SIZE, SIZE, (x, y) =>
        packNormal(
            detail
                .normalAt(x, y)
                .applyRotationQuaternion(
                    Quaternion.FromUnitVectorsToRef(BABYLON.Axis.Z, base.normalAt(x, y), turn),
                ),
        ),
    );
}

const AngleBlock = defineBlock({
    name: "AngleBlock",
    summary: "How far apart two normal maps are.",
    inputs: {
        first: color3("A normal, packed."),
        second: color3("Another."),
        scale: float("What a radian counts as.", 1),
    },
    outputs: { angle: float("The angle, scaled.") },
    // Between unit vectors this close, the distance is the angle in radians.
    maths: ({ first, second, scale }) => ({
        angle: mul(length(sub(normalize(sub(first, 0.5)), normalize(sub(second, 0.5)))), scale),
    }),
});
SurfaceBlocks.registerBlocks([AngleBlock]);

function heatOf(first, second) {
    const gradient = wire(new AngleBlock("Error"), {
        first,
        second,
        scale: uniform("heat per radian", 1),
    }).angle;
    const ramp = new BABYLON.GradientBlock("Heat");
    ramp.colorSteps = HEAT.map(
        (hex, i) => new BABYLON.GradientBlockColorStep(i / (HEAT.length - 1), Color3.FromHexString(hex)),
    );
    return wire(ramp, { gradient }).output;
}

function createHeatMaterial(name, scene, combine, maps) {
    const uv = attribute("uv");
    const [base, detail, truth] = maps.map(
        (texture) => wire(Object.assign(new BABYLON.TextureBlock(texture.name), { texture }), { uv }).rgb,
    );
    const transform = SurfaceBlocks.systemValue(BABYLON.NodeMaterialSystemValues.WorldViewProjection);
    const clip = wire(new BABYLON.TransformBlock("Clip position"), {
        vector: attribute("position"),
        transform,
    }).output;
    const material = new BABYLON.NodeMaterial(name, scene, {
        shaderLanguage: Number(scene.getEngine().isWebGPU),
    });
    material.addOutputNode(wire(new BABYLON.VertexOutputBlock("Vertex output"), { vector: clip }));
    material.addOutputNode(
        wire(new BABYLON.FragmentOutputBlock("Fragment output"), {
            rgb: heatOf(combine(base, detail), truth),
        }),
    );
    material.build();
    return material;
}

export const createScene = async function () {
    const { scene } = createStage({ target: [0, -0.3, 0], radius: 18.5, fov: 0.3 });
    const [base, detail] = [
        bake(dome, scene, { size: SIZE, depth: 1 }),
        bake(studs, scene, { size: SIZE, depth: 0.03 }),
    ];
    const maps = [base.normal, detail.normal, paintTruth(base, detail, scene)];
    const lightDirection = new Vector3();
    const finish = {
        lightDirection,
        albedo: linear("#5f86b8"),
        f0: new Color3(0.06, 0.06, 0.06),
        ambient: new Color3(0.2, 0.25, 0.4),
    };
    const light = { ...finish, lightColor: new Color3(3.4, 3.1, 2.7), roughnessX: 0.4, roughnessY: 0.4 };

    const tiles = COMBINERS.map(([name, combine], i) => {
        const normal = (_, graph) =>
            combine(...maps.slice(0, 2).map((map) => graph.sample(map.name, map, MapContent.Normal).rgb));
        const lit = BABYLON.MeshBuilder.CreateDisc(name, { radius: 1, tessellation: 64 }, scene);
        lit.material = createForwardLightingMaterial(name, scene, light, { normal });
        lit.position.set(2.35 * ((i % 4) - 1.5), i < 4 ? 1.25 : -1.2, 0);
        const [half, whole] = [0.5, 1].map((arc) =>
            BABYLON.MeshBuilder.CreateDisc(`${name} error`, { radius: 1, tessellation: 64, arc }, scene),
        );
        half.material = whole.material = createHeatMaterial(`${name} error`, scene, combine, maps);
        for (const overlay of [half, whole])
            Object.assign(overlay, { parent: lit, position: new Vector3(0, 0, -0.01) });
        lit.rotation.z = -Math.PI / 2;
        label(name, scene, [lit.position.x, lit.position.y - 1.18, 0], 0.25);
        return { lit, half, whole };
    });
    animate(scene, (seconds) =>
        lightDirection.set(Math.cos(2.4 + seconds), Math.sin(2.4 + seconds), -0.6).normalize(),
    );

    let legend;
    function setHottest(degrees) {
        setBlock(
            tiles.map(({ half }) => half.material),
            "heat per radian",
        )(180 / Math.PI / degrees);
        legend?.dispose(false, true);
        legend = label(
            `Error: dark blue is 0°, white is ${Math.round(degrees)}°`,
            scene,
            [0, -2.82, 0],
            0.25,
        );
    }
    function show(view) {
        for (const { half, whole } of tiles)
            [half.isVisible, whole.isVisible] = [view === "both", view === "error"];
    }
    offer(scene, tiles[NormalCombineMethod.RNM].lit.material, {
        view: { value: "both", options: ["lit", "both", "error"], change: show },
        hottest: { value: 25, range: [2, 45], change: setHottest },
    });
    return scene;
};
