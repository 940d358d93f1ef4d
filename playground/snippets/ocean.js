import { linear, vertexColor } from "../shared/colors.js";
import { offer, setBlock } from "../shared/controls.js";
import { bentGrid } from "../shared/meshes.js";
import { animate, createOutdoors } from "../shared/stage.js";
import { froth, ripples } from "../shared/surfaces.js";
import { bake } from "../shared/textures.js";

const { computed, createSurfaceMaterial, formula, MapContent, oceanWaves, surfaceMaps, WaveSet } =
    SurfaceBlocks;
const { add, length, mix, mul, smoothstep, sub } = SurfaceBlocks.shader;
const { MeshBuilder, Quaternion, Vector3 } = BABYLON;

const MOORINGS = [
    [-2.9, -4.4],
    [3.6, 2.5],
    [-0.5, 13],
];

/** 1 at a buoy's waterline, and 0 a little way off. */
const wash = ([x, , z]) =>
    add(...MOORINGS.map((at) => sub(1, smoothstep(0.6, 1.9, length(sub([x, z], at))))));

function water(scene) {
    const [chop, lace] = [
        bake(ripples, scene, { size: 256, depth: 0.035 }).normal,
        bake(froth, scene).height,
    ];
    const tiled = ([x, , z], repeats) => mul([x, z], repeats);
    // The surface is pinched on a crest, so its stretch falls below 1 there.
    const foam = computed(({ graph, position, worldPosition, read, sample, uniform }) => {
        const crest = sub(uniform("foam", 0.7), read(graph.rebuilder.stretch)[0]);
        const pinch = mix(crest, 0.33, wash(worldPosition));
        return smoothstep(0.45, 0.85, add(mul(pinch, 1.6), sample(lace, tiled(position, 0.22))[0]));
    }, "Foam");
    const drift = computed(
        ({ position, time }) => add(tiled(position, 0.17), mul([0.03, 0.018], time)),
        "Drift",
    );
    const [deep, crest, white] = ["#0c5872", "#12808a", "#f4f8f8"].map((hex) => linear(hex).asArray());
    return {
        albedo: formula(
            (_, { graph, worldPosition, read }) =>
                mix(mix(deep, crest, smoothstep(-0.6, 1.3, worldPosition[1])), white, read(foam(graph))),
            "Colour",
        ),
        roughness: formula((_, { graph, read }) => mix(0.16, 0.8, read(foam(graph))), "Roughness"),
        normal: (_, graph) => graph.sample("chop", chop, MapContent.Normal, drift(graph)).rgb,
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
