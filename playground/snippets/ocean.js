import { offer, setBlock } from "../shared/controls.js";
import { bentGrid } from "../shared/meshes.js";
import { animate, createOutdoors } from "../shared/stage.js";
import {
    add,
    distance,
    lerp,
    linear,
    merge,
    multiply,
    scale,
    smoothStep,
    split,
    subtract,
    time,
    vertexColor,
} from "../shared/stock.js";
import { froth, ripples } from "../shared/surfaces.js";
import { bake } from "../shared/textures.js";

const { createSurfaceMaterial, MapContent, oceanWaves, surfaceMaps, uniform, WaveSet } = SurfaceBlocks;
const { MeshBuilder, Quaternion, Vector2, Vector3 } = BABYLON;

const MOORINGS = [
    [-2.9, -4.4],
    [3.6, 2.5],
    [-0.5, 13],
];

/** 1 at a buoy's waterline, and 0 a little way off. */
function wash({ worldPosition }) {
    const { x, z } = split({ xyzw: worldPosition });
    const place = merge({ x, y: z }).xyOut;
    const rings = MOORINGS.map((at) =>
        smoothStep(-1.9, -0.6, scale(distance(place, new Vector2(...at)), -1)),
    );
    return rings.reduce((a, b) => add(a, b));
}

function water(scene) {
    const [chop, lace] = [
        bake(ripples, scene, { size: 256, depth: 0.035 }).normal,
        bake(froth, scene).height,
    ];
    const tiled = (graph, repeats) => {
        const { x, z } = split({ xyzIn: graph.position });
        return scale(merge({ x, y: z }).xyOut, repeats);
    };
    // The surface is pinched on a crest, so its stretch falls below 1 there.
    const foam = (graph) =>
        graph.once("foam", () => {
            const crest = subtract(uniform("foam", 0.7), graph.rebuilder.stretch);
            const pinch = lerp(crest, 0.33, wash(graph));
            return smoothStep(
                0.45,
                0.85,
                add(multiply(pinch, 1.6), graph.sample("lace", lace, MapContent.Data, tiled(graph, 0.22)).r),
            );
        });
    const depthColor = (graph) =>
        lerp(
            linear("#0c5872"),
            linear("#12808a"),
            smoothStep(-0.6, 1.3, split({ xyzw: graph.worldPosition }).y),
        );
    return {
        albedo: (_, graph) => lerp(depthColor(graph), linear("#f4f8f8"), foam(graph)),
        roughness: (_, graph) => lerp(0.16, 0.8, foam(graph)),
        normal: (_, graph) =>
            graph.sample(
                "chop",
                chop,
                MapContent.Normal,
                add(tiled(graph, 0.17), scale(new Vector2(0.05, 0.03), time())),
            ).rgb,
    };
}

/** A float under a lattice tower, coloured by its vertices. */
function createBuoy(scene) {
    const part = (hex, y, shape) => {
        const mesh = MeshBuilder.CreateCylinder(
            "Buoy",
            { ...shape, faceColors: Array(3).fill(linear(hex).toColor4()) },
            scene,
        );
        return Object.assign(mesh, { position: new Vector3(0, y, 0) });
    };
    const legs = [0, 1, 2, 3].map((i) => {
        const leg = part("#e23a22", 1.2, { diameter: 0.08, height: 1.7 });
        leg.rotation.set(-0.2, i * 1.57 + 0.5, 0);
        leg.position.addInPlaceFromFloats(0.4 * Math.sin(leg.rotation.y), 0, 0.4 * Math.cos(leg.rotation.y));
        return leg;
    });
    return BABYLON.Mesh.MergeMeshes([
        part("#2b2f33", -0.25, { diameterTop: 1.72, diameterBottom: 1.3, height: 0.7 }),
        part("#e23a22", 0.24, { diameter: 1.7, height: 0.28 }),
        part("#e23a22", 0.46, { diameterTop: 0.9, diameterBottom: 1.7, height: 0.16 }),
        ...legs,
        part("#f4f1e8", 1.45, { diameterTop: 0.72, diameterBottom: 0.9, height: 0.45 }),
        part("#e23a22", 2.05, { diameter: 0.72, height: 0.08 }),
        part("#ffd75e", 2.24, { diameter: 0.26, height: 0.3 }),
        part("#2b2f33", 2.47, { diameterTop: 0, diameterBottom: 0.4, height: 0.18 }),
    ]);
}

export const createScene = async function () {
    const { scene, castShadows } = await createOutdoors({
        target: [0, 0.9, 0],
        beta: 1.38,
        radius: 13,
        fov: 0.65,
        sun: [-0.85, 0.5, 0.25],
        haze: [20, 150],
    });
    const wind = { direction: [0.5, -1], speed: 8, size: 17, count: 20, choppiness: 1, seed: 4 };
    const material = createSurfaceMaterial("Ocean", scene, [oceanWaves(new WaveSet(wind)), water(scene)]);

    // The grid is finest in the middle, where the camera looks.
    const spread = (t) => 20 * t + 150 * t ** 5;
    const sea = bentGrid("Sea", scene, 240, (x, z) => [spread(x), 0, spread(z)]);
    Object.assign(sea, { material, receiveShadows: true });
    const painted = createSurfaceMaterial(
        "Buoy",
        scene,
        surfaceMaps({ albedo: vertexColor, roughness: 0.4 }),
    );
    const buoys = MOORINGS.map(([x, z]) =>
        Object.assign(createBuoy(scene), {
            material: painted,
            position: new Vector3(x, 0, z),
            rotationQuaternion: new Quaternion(),
        }),
    );
    castShadows(...buoys);

    const normal = new Vector3();
    animate(scene, () => {
        const waves = material.getBlockByName("Waves")?.waves;
        for (const buoy of waves ? buoys : []) {
            buoy.position.y = waves.heightAt(buoy.position.x, buoy.position.z, normal) - 0.12;
            // Ballast halves the tilt.
            Quaternion.FromUnitVectorsToRef(
                Vector3.UpReadOnly,
                normal.addInPlace(Vector3.UpReadOnly).normalize(),
                buoy.rotationQuaternion,
            );
        }
    });

    const blow = (key) => (value) => {
        const block = material.getBlockByName("Waves");
        if (block) block.waves.waves = new WaveSet(Object.assign(wind, { [key]: value })).waves;
    };
    offer(scene, material, {
        wind: { value: wind.speed, range: [1, 8], change: blow("speed") },
        choppiness: { value: wind.choppiness, range: [0, 1], change: blow("choppiness") },
        foam: { value: 0.8, range: [0, 1.2], change: setBlock(material, "foam") },
    });
    return scene;
};
