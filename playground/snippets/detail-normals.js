import { linear } from "../shared/colors.js";
import { namesOf, offer, setBlock } from "../shared/controls.js";
import { bentGrid } from "../shared/meshes.js";
import { animate, createStudio, label } from "../shared/stage.js";
import { leather, tufting } from "../shared/surfaces.js";
import { bake } from "../shared/textures.js";

const { createSurfaceMaterial, detailNormal, NormalCombineMethod, surfaceMaps } = SurfaceBlocks;

function createCushion(scene) {
    const bulge = (t) => Math.max(0, 1 - t ** 4) ** 0.5;
    const front = bentGrid("Cushion", scene, 64, (x, z) => [
        x * (0.93 + 0.07 * z * z),
        0.42 * bulge(x) * bulge(z),
        z * (0.93 + 0.07 * x * x),
    ]);
    const back = front.clone();
    front.rotation.x = -Math.PI / 2;
    back.rotation.x = Math.PI / 2;
    return BABYLON.Mesh.MergeMeshes([front, back]);
}

export const createScene = async function () {
    const { scene, castShadows } = await createStudio({
        target: [0, 0.9, 0],
        beta: 1.36,
        radius: 9.4,
        sun: [-0.45, 0.85, -0.6],
    });
    const { normal } = bake(tufting, scene, { depth: 0.085 });
    const hide = surfaceMaps({ albedo: linear("#96431f"), roughness: 0.36 });
    const grain = detailNormal({
        detail: bake(leather, scene, { size: 256, depth: 0.008 }).normal,
        tiling: 3,
        strength: 1,
    });

    const materials = [
        createSurfaceMaterial("Base map", scene, [hide, surfaceMaps({ normal })]),
        createSurfaceMaterial("Combined", scene, [hide, surfaceMaps({ normal }), grain]),
        createSurfaceMaterial("Detail map", scene, [hide, grain]),
    ];
    materials.forEach((material, i) => {
        const cushion = Object.assign(createCushion(scene), { material });
        cushion.position.set(2.3 * (i - 1), 1, 0);
        castShadows(cushion);
        label(material.name, scene, [cushion.position.x, -0.25, cushion.position.z - 0.3], 0.26);
        animate(scene, (seconds) =>
            cushion.rotation.set(0.12, 0.25 * (i - 1) + 0.25 * Math.sin(0.6 * seconds), 0),
        );
    });

    const setMethod = setBlock(materials, "Detail normal", "method");
    offer(scene, materials[1], {
        method: {
            value: "RNM",
            options: namesOf(NormalCombineMethod),
            change: (name) => setMethod(NormalCombineMethod[name]),
        },
        strength: { value: 1, range: [0, 3], change: setBlock(materials, "detail strength") },
        tiling: { value: 3, range: [1, 10], change: setBlock(materials, "detail tiling") },
    });
    return scene;
};
