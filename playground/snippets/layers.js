import { offer, setBlock } from "../shared/controls.js";
import { loadDropped, mapsAmong, onDrop, stand } from "../shared/dropping.js";
import { daylight } from "../shared/environment.js";
import { clouds, smoothstep } from "../shared/noise.js";
import { keepPaint, makePaintable, paintWithPointer } from "../shared/painting.js";
import { createStudio, label } from "../shared/stage.js";
import { cobbles, moss, ripples, sand } from "../shared/surfaces.js";
import { bake } from "../shared/textures.js";

const { createHeightBlendMaterial, heightBlend, RemapCurve, subdivideForDisplacement, toNodeMaterial } =
    SurfaceBlocks;

const BRUSHES = ["sand", "moss", "puddle"];

function firstPaint({ x, z }) {
    const patch = (centreX, centreZ, radius) =>
        smoothstep(
            radius,
            0,
            Math.hypot(x - centreX, z - centreZ) + 1.2 * (clouds(x / 4, z / 4, 4, 3) - 0.5),
        );
    return [patch(-1.9, -1.3, 2.6), 0.75 * patch(-0.3, 1.9, 3), 0.85 * patch(1.1, -0.9, 1.9)];
}

export const createScene = async function () {
    const { scene } = await createStudio({
        target: [0, 0, -0.3],
        beta: 0.72,
        radius: 11.2,
        floor: false,
        sun: [-0.8, 0.65, 0.25],
        radiance: daylight([-0.8, 0.65, 0.25]),
    });
    const [stones, grains, growth] = [
        bake(cobbles, scene, { depth: 0.045 }),
        bake(sand, scene, { size: 256, depth: 0.012 }),
        bake(moss, scene, { size: 256 }),
    ];
    const base = {
        albedo: stones.albedo,
        normal: stones.normal,
        height: stones.height,
        roughness: 0.65,
        tiling: 1.6,
    };
    const layers = [
        { albedo: grains.albedo, normal: grains.normal, roughness: 0.95, sharpness: 5, tiling: 3 },
        { albedo: growth.albedo, normal: growth.normal, roughness: 1, sharpness: 5, tiling: 3 },
        // Metal makes the water mirror the sky even from above.
        {
            albedo: new BABYLON.Color3(0.16, 0.21, 0.2),
            metallic: 0.9,
            normal: bake(ripples, scene, { size: 256, depth: 0.022 }).normal,
            roughness: 0.08,
            sharpness: 5,
            tiling: 0.6,
        },
    ];
    // With the height curve held at 1, the mask is the paint itself.
    const lerped = layers.map((layer) => ({
        ...layer,
        sharpness: 1,
        heightCurve: new RemapCurve([{ x: 0, y: 1 }]),
    }));

    // The two share one geometry, so paint on either shows on both.
    const plain = BABYLON.MeshBuilder.CreateGround(
        "Plain lerp",
        { width: 3.7, height: 4.4, subdivisions: 56 },
        scene,
    );
    makePaintable(plain, firstPaint);
    keepPaint(plain);
    const blended = plain.clone("Height blend");
    const captions = [plain, blended].map((mesh, i) => {
        mesh.position.x = i ? 1.92 : -1.92;
        mesh.material = createHeightBlendMaterial(mesh.name, scene, { base, layers: i ? layers : lerped });
        return label(mesh.name, scene, [mesh.position.x, 0, -2.46], 0.28);
    });

    const brush = {};
    paintWithPointer(scene, brush);
    const shaped = [blended.material];
    const settings = {};
    const apply = () => Object.values(settings).forEach((set) => set());
    const onLayers = (key, set) => (value) =>
        (settings[key] = () => layers.forEach((_, i) => set(`layer${i + 1}`, value)))();
    const curve = (key) =>
        onLayers(key, (layer, points) =>
            setBlock(shaped, layer, key)(new RemapCurve(points.map(([x, y]) => ({ x, y })))),
        );

    let model;
    async function openModel(file, files) {
        const [container, { height = stones.height }] = [
            await loadDropped(file, files, scene),
            await mapsAmong(files, scene, { invertY: false }),
        ];
        // A material with no heightBlend rule of its own gets this scene's layers over it.
        const plainMaterials = container.materials.filter(
            (material) =>
                material instanceof BABYLON.PBRMaterial &&
                container.meshes.some((mesh) => mesh.material === material),
        );
        const layered = new Map(
            plainMaterials.map((material) => [
                material,
                toNodeMaterial(material, heightBlend({ base: { height }, layers }), { drop: true }),
            ]),
        );
        for (const mesh of container.meshes.filter((each) => each.geometry && !each.isAnInstance)) {
            if (!mesh.skeleton && !mesh.morphTargetManager) subdivideForDisplacement(mesh, 8000);
            makePaintable(mesh);
            mesh.material = layered.get(mesh.material) ?? mesh.material;
        }
        container.materials.push(...layered.values());
        model?.dispose();
        stand((model = container), 5);
        shaped.splice(1, Infinity, ...layered.values());
        apply();
        for (const mesh of [plain, blended, ...captions]) mesh.setEnabled(false);
        return `Opened ${file.name}. Drag on it to paint.`;
    }
    async function replaceCobbles(files) {
        const maps = await mapsAmong(files, scene);
        if (!Object.keys(maps).length)
            throw new Error(
                "Drop a .glb or a .gltf with its files, or images named for albedo, normal or height.",
            );
        for (const [kind, texture] of Object.entries(maps))
            setBlock([plain.material, blended.material], `base ${kind} image`, "texture")(texture);
        return `The base now has your ${Object.keys(maps).join(", ")}.`;
    }
    onDrop(scene, (files) => {
        const file = files.find(({ name }) => /\.(glb|gltf)$/i.test(name));
        return file ? openModel(file, files) : replaceCobbles(files);
    });

    // prettier-ignore
    offer(scene, blended.material, {
        brush: { value: "sand", options: [...BRUSHES, "erase"], change: (name) => (brush.channel = BRUSHES.indexOf(name)) },
        radius: { value: 0.6, range: [0.2, 1.5], change: (radius) => (brush.radius = radius) },
        sharpness: { value: 5, range: [1, 12], change: onLayers("sharpness", (layer, value) => setBlock(shaped, `${layer} sharpness`)(value)) },
        paintCurve: { value: [[0, 0], [0.5, 0.5], [1, 1]], change: curve("paintCurve") },
        heightCurve: { value: [[0, 1], [0.5, 0.6], [1, 0]], change: curve("heightCurve") },
    });
    return scene;
};
