import { offer, setBlock } from "../shared/controls.js";
import { createStudio, label } from "../shared/stage.js";
import { bricks, moss } from "../shared/surfaces.js";
import { bake } from "../shared/textures.js";

const {
    BurnBlock,
    computed,
    createSurfaceMaterial,
    formula,
    HeightBurnMaskBlock,
    MapContent,
    NormalCrossFadeBlock,
    uniform,
    wire,
} = SurfaceBlocks;
const { mix, smoothstep, sub, xyz } = SurfaceBlocks.shader;

const oneMinus = (input) => wire(new BABYLON.OneMinusBlock("One minus"), { input }).output;

/** Three ways from the same paint and height to a mask. */
const MASKS = {
    "Plain lerp": (paint) => paint,
    BurnBlock: (paint, height) =>
        wire(new BurnBlock("Burn"), { base: paint, blend: oneMinus(height) }).output,
    HeightBurnMaskBlock: (paint, height) =>
        wire(new HeightBurnMaskBlock("Mask"), { paint, height, sharpness: uniform("sharpness", 4) }).mask,
};

function mossyBricks(maskFrom, wall, growth) {
    const paint = computed(
        ({ uv, uniform }) => smoothstep(-0.9, 0.5, sub(uniform("moss level", 0.4), uv[1])),
        "Paint",
    );
    const maskOf = (graph) =>
        graph.once("mask", () => maskFrom(paint(graph), graph.sample("height", wall.height).r));
    return {
        albedo: formula(
            (_, { graph, read, sampleColor }) =>
                xyz(mix(sampleColor(wall.albedo), sampleColor(growth.albedo), read(maskOf(graph)))),
            "Colour",
        ),
        roughness: formula((_, { graph, read }) => mix(0.65, 1, read(maskOf(graph))), "Roughness"),
        normal(_, graph) {
            const [from, to] = [wall, growth].map(
                ({ normal }) => graph.sample(normal.name, normal, MapContent.Normal).rgb,
            );
            return wire(new NormalCrossFadeBlock("Fade normals"), { from, to, mask: maskOf(graph) }).output;
        },
    };
}

export const createScene = async function () {
    const { scene, castShadows } = await createStudio({ target: [0, 1.05, 0], beta: 1.42, radius: 9.2 });
    const wall = bake(bricks, scene, { depth: 0.025, repeat: [0.75, 1] });
    const growth = bake(moss, scene, { size: 256, repeat: [1.5, 2] });

    // The ends are narrower, and show less of the texture.
    const faceUV = [1, 1, 0.32, 0.32].map((width) => new BABYLON.Vector4(0, 0, width, 1));

    const materials = Object.entries(MASKS).map(([name, maskFrom], i) => {
        const block = BABYLON.MeshBuilder.CreateBox(
            name,
            { width: 1.9, height: 2.5, depth: 0.6, wrap: true, faceUV },
            scene,
        );
        block.position.set(2.25 * (i - 1), 1.25, 0);
        block.rotation.y = -0.12;
        block.material = createSurfaceMaterial(name, scene, mossyBricks(maskFrom, wall, growth));
        castShadows(block);
        label(name, scene, [0.95 * block.position.x, -0.25, -0.7], 0.25);
        return block.material;
    });

    offer(scene, materials[2], {
        level: { value: 0.32, range: [-0.6, 1.4], change: setBlock(materials, "moss level") },
        sharpness: { value: 4, range: [1, 12], change: setBlock(materials, "sharpness") },
    });
    return scene;
};
