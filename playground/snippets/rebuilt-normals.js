import { linear } from "../shared/colors.js";
import { offer, setBlock } from "../shared/controls.js";
import { bentGrid } from "../shared/meshes.js";
import { createStudio, label } from "../shared/stage.js";
import { drawTexture } from "../shared/textures.js";

const { createSurfaceMaterial, formula, surfaceMaps } = SurfaceBlocks;
const { add, dot, mul, rotate, simplexNoise, sin } = SurfaceBlocks.shader;
const { MeshBuilder } = BABYLON;

// Each offset is a formula, and says nothing about normals.
function flutter(position, { time, uniform }) {
    const wave = (direction, speed) => sin(add(dot(position, direction), mul(time, speed)));
    const folds = add(wave([6.5, 2.6, 0], -4.2), mul(wave([12, -3, 0], -6.6), 0.3));
    return add(position, mul([0, 0.02, 0.15], folds, position[0], uniform("amount", 1)));
}

function swell(position, { time, uniform }) {
    const lumps = simplexNoise(add(mul(position, 1.5), mul([0, -0.36, 0], time)));
    return add(position, mul(position, lumps, uniform("amount", 1), 0.24));
}

function twist([x, y, z], { time, uniform }) {
    const rate = mul(add(mul(sin(mul(time, 0.6)), 0.7), 1.7), uniform("amount", 1));
    const [across, along] = rotate([x, z], mul(y, rate));
    return [across, y, along];
}

function drawBanner(context) {
    Object.assign(context, { fillStyle: "#d8473a", strokeStyle: "#fbeed6", lineWidth: 13, lineCap: "round" });
    context.fillRect(0, 0, 330, 210);
    for (const y of [70, 105, 140]) context.stroke(new Path2D(`M85 ${y} q20 -24 40 0 t40 0 t40 0 t40 0`));
}

export const createScene = async function () {
    const { scene, castShadows } = await createStudio({ target: [0, 1.1, 0], beta: 1.36, radius: 9.6 });
    const banner = drawTexture("Flag", scene, 330, 210, drawBanner);

    const flag = bentGrid("Flag", scene, 80, (x, z) => [1.1 * (x + 1), 0.7 * z, 0]);
    flag.position.set(-3.3, 1.75, 0);
    const pole = MeshBuilder.CreateCapsule("Pole", { height: 2.7, radius: 0.035 }, scene);
    pole.position.set(-3.33, 1.25, 0);
    pole.material = Object.assign(new BABYLON.StandardMaterial("Pole", scene), {
        diffuseColor: new BABYLON.Color3(0.3, 0.3, 0.32),
    });
    castShadows(pole);
    const blob = MeshBuilder.CreateSphere("Blob", { diameter: 1.9, segments: 64 }, scene);
    blob.position.set(0.35, 1.2, 0);
    const column = MeshBuilder.CreateTiledBox(
        "Twist",
        { width: 0.9, depth: 0.9, height: 2.5, tileSize: 0.05 },
        scene,
    );
    column.position.set(2.6, 1.26, 0);

    const exhibits = [
        [flag, flutter, { albedo: banner, roughness: 0.55, twoSided: true }],
        [blob, swell, { albedo: linear("#18a0a8"), roughness: 0.22 }],
        [column, twist, { albedo: linear("#f2b85c"), roughness: 0.38, metallic: 0.8 }],
    ].map(([mesh, offset, look]) => {
        const position = formula(offset);
        castShadows(mesh);
        label(mesh.name, scene, [mesh === flag ? -2.2 : 0.95 * mesh.position.x, -0.3, -0.7]);
        return {
            mesh,
            // The material wires whatever the position socket gives into a RebuildNormalBlock.
            after: createSurfaceMaterial(mesh.name, scene, [surfaceMaps(look), { position }]),
            before: createSurfaceMaterial(`${mesh.name}, before`, scene, [
                surfaceMaps(look),
                { position, shadedPosition: (rest) => rest },
            ]),
        };
    });

    const materials = exhibits.flatMap(({ before, after }) => [before, after]);
    const show = (choice) => exhibits.forEach((exhibit) => (exhibit.mesh.material = exhibit[choice]));
    offer(scene, exhibits[0].after, {
        normals: { value: "after", options: ["before", "after"], change: show },
        amount: { value: 1, range: [0, 1.5], change: setBlock(materials, "amount") },
    });
    return scene;
};
