import { linear } from "../shared/colors.js";
import { offer, setBlock } from "../shared/controls.js";
import { animate, createStudio, label } from "../shared/stage.js";
import { cobbles } from "../shared/surfaces.js";
import { bake } from "../shared/textures.js";

const {
    computed,
    createSurfaceMaterial,
    displacement,
    DisplacementMode,
    SilhouetteFactorBlock,
    surfaceMaps,
    wire,
} = SurfaceBlocks;

const SCALE = 0.13;
const THICKNESS = 0.64;

const silhouetteFactor = computed(({ graph, read }) => {
    const { output } = wire(new SilhouetteFactorBlock("Silhouette"), {
        worldPosition: graph.worldPosition,
        worldNormal: graph.frame.worldNormal,
    });
    return SurfaceBlocks.shader.mix(linear("#101a38").asArray(), linear("#ffc266").asArray(), read(output));
}, "Tint");

export const createScene = async function () {
    const { scene } = await createStudio({
        target: [0, -0.14, 0],
        radius: 17,
        fov: 0.3,
        floor: false,
        sun: [-0.8, 0.6, -0.5],
    });
    // The normal map is baked from the same height, at the same scale.
    const { albedo, normal, height } = bake(cobbles, scene, {
        depth: SCALE / (Math.PI * THICKNESS),
        repeat: [2, 1],
    });
    const stone = surfaceMaps({ albedo, roughness: 0.55 });
    const mapped = surfaceMaps({ normal });
    const moved = (mode) => displacement({ height, scale: SCALE, mode });

    const ways = {
        "Normal map": [stone, mapped],
        Displacement: [stone, moved(DisplacementMode.Rebuilt)],
        "Both, naively: bumps count twice": [stone, mapped, moved(DisplacementMode.Rebuilt)],
        "Silhouette factor": surfaceMaps({
            albedo: BABYLON.Color3.Black(),
            metallic: 1,
            emissive: silhouetteFactor,
        }),
        "Silhouette displacement": [stone, moved(DisplacementMode.Silhouette)],
        "Silhouette with the normal map": [stone, mapped, moved(DisplacementMode.Silhouette)],
    };
    const model = BABYLON.MeshBuilder.CreateTorus(
        "Ring",
        { diameter: 1.25, thickness: THICKNESS, tessellation: 128 },
        scene,
    );
    model.setEnabled(false);
    let sway = 0;
    const materials = Object.entries(ways).map(([name, sockets], i) => {
        const ring = Object.assign(model.clone(name), {
            material: createSurfaceMaterial(name, scene, sockets),
        });
        ring.setEnabled(true);
        ring.position.set(2.95 * ((i % 3) - 1), i < 3 ? 1.22 : -1.22, 0);
        label(name, scene, [ring.position.x, ring.position.y - 1.17, 0], 0.26);
        animate(scene, (seconds) => ring.rotation.set(-1.25, sway * Math.sin(0.5 * seconds), 0));
        return ring.material;
    });

    offer(scene, materials[5], {
        scale: { value: SCALE, range: [0, 0.3], change: setBlock(materials, "displacement scale") },
        sway: { value: 0.6, range: [0, 1.5], change: (angle) => (sway = angle) },
    });
    return scene;
};
