import { vertexColor } from "../shared/colors.js";
import { offer, setBlock } from "../shared/controls.js";
import { bentGrid, colorVertices } from "../shared/meshes.js";
import { clouds, mixColors, random, shade, smoothstep, TAU } from "../shared/noise.js";
import { createOutdoors } from "../shared/stage.js";
import { ripples } from "../shared/surfaces.js";
import { bake, drawTexture, paintTexture } from "../shared/textures.js";

const { computed, createSurfaceMaterial, formula, surfaceMaps } = SurfaceBlocks;
const { add, mul, simplexNoise, xyz } = SurfaceBlocks.shader;
const { Matrix, Quaternion, Vector3 } = BABYLON;

const TUFTS = 2800;
const hill = (x, z) => 2.2 * clouds(x / 60, z / 60, 4, 2) - 1.1;
const pathAt = (z) => 1.1 * Math.sin(0.42 * z + 0.9) + 0.5;

/** Gusts roll across the field in world space, and bend each tuft more towards its tip. */
function wind(point, { time, uv, uniform }) {
    const gust = simplexNoise(add(mul(point, 0.3), mul([-0.78, 0, -0.24], time)));
    const bend = mul(uv[1], uv[1], add(gust, 0.6), uniform("wind", 0.4));
    return add(point, mul([1, -0.3, 0.3], bend));
}

function drawBlades(context) {
    for (let i = 0; i < 13; i++) {
        const [root, top] = [50 + 156 * random(i, 1), 4 + 110 * random(i, 2)];
        const tip = Math.min(250, Math.max(6, root + 130 * (random(i, 3) - 0.5)));
        context.fill(
            new Path2D(`M${root - 5} 256 Q${root - 6} 120 ${tip} ${top} Q${root + 6} 130 ${root + 5} 256`),
        );
    }
}

function scatter(tuft) {
    const matrices = new Float32Array(16 * TUFTS);
    const colors = new Float32Array(4 * TUFTS);
    for (let i = 0; i < TUFTS; i++) {
        // A sunflower spiral that thins with distance.
        const [distance, angle] = [17 * (i / TUFTS) ** 0.68, 2.4 * i];
        const [beside, z] = [distance * Math.cos(angle), distance * Math.sin(angle)];
        const x = pathAt(z) + beside + (beside < 0 ? -1.05 : 1.05);
        const size = new Vector3(
            1 + distance / 20,
            0.55 + 0.45 * random(i, 5) + 0.5 * clouds(x / 12, z / 12, 4, 1),
            1,
        );
        Matrix.Compose(
            size,
            Quaternion.FromEulerAngles(0, TAU * random(i, 4), 0),
            new Vector3(x, hill(x, z) - 0.03, z),
        ).copyToArray(matrices, 16 * i);
        colors.set(
            mixColors(
                [0.45, 0.8, 0.5, 1],
                [1.35, 1.05, 0.7, 1],
                clouds(x / 16, z / 16, 5, 2) + 0.6 * (random(i, 6) - 0.5),
            ),
            4 * i,
        );
    }
    tuft.thinInstanceSetBuffer("matrix", matrices, 16);
    tuft.thinInstanceSetBuffer("color", colors, 4);
}

function createGround(scene) {
    const spread = (t) => 12 * t + 80 * t ** 5;
    const ground = bentGrid("Ground", scene, 128, (x, z) => [
        spread(x),
        hill(spread(x), spread(z)),
        spread(z),
    ]);
    colorVertices(ground, ({ x, z }) => {
        const earth = shade([0.4, 0.28, 0.15], 0.6 + 0.8 * clouds(x / 8, z / 8, 8, 3));
        return mixColors(earth, [0.1, 0.17, 0.03], smoothstep(0.6, 1.4, Math.abs(x - pathAt(z))));
    });
    const { normal } = bake(ripples, scene, { size: 128, repeat: [14, 14] });
    Object.assign(ground, {
        material: createSurfaceMaterial("Ground", scene, surfaceMaps({ albedo: vertexColor, normal })),
        receiveShadows: true,
    });
}

export const createScene = async function () {
    const view = { target: [0, hill(0, 0) + 1.1, 0], beta: 1.36, radius: 7, fov: 0.6 };
    const { scene, castShadows } = await createOutdoors({ ...view, sun: [-0.8, 0.75, -0.2], haze: [8, 70] });
    const green = paintTexture("Blade", scene, 64, 64, (_, y) =>
        mixColors([0.13, 0.27, 0.06], [0.72, 0.8, 0.3], y / 63),
    );
    const blades = drawTexture("Blades", scene, 256, 256, drawBlades);
    green.wrapV = blades.wrapV = BABYLON.Texture.CLAMP_ADDRESSMODE;
    const color = computed(
        ({ graph, read, sampleColor }) => mul(xyz(sampleColor(green)), read(vertexColor(graph))),
        "Colour",
    );
    const glow = computed(({ graph, read }) => mul(read(color(graph)), 0.15), "Glow");

    const tuft = bentGrid("Grass", scene, 3, (x, z) => [0.5 * x, 0.5 * (z + 1), 0.07 * (z + 1) ** 2]);
    const look = { albedo: color, alpha: blades, alphaCutoff: 0.4, twoSided: true, roughness: 0.55 };
    // The glow stands in for sunlight through the blades.
    tuft.material = createSurfaceMaterial("Grass", scene, [
        surfaceMaps({ ...look, emissive: glow }),
        { worldPosition: formula(wind) },
    ]);
    scatter(tuft);
    castShadows(tuft);

    createGround(scene);

    offer(scene, tuft.material, {
        wind: { value: 0.4, range: [0, 0.9], change: setBlock(tuft.material, "wind") },
        shadows: { value: true, change: (isOn) => (scene.shadowsEnabled = isOn) },
    });
    return scene;
};
