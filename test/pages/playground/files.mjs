/** Files that a user might drop or load, as `{ name, text }` or `{ name, dataUrl }`. */

/** A red square with tangents, level with the ground, in a .gltf and its .bin. */
export function squareGltf(extras) {
    const corners = [[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]]; // prettier-ignore
    const attributes = [([x, z]) => [x, 0, z], () => [0, 1, 0], (uv) => uv, () => [1, 0, 0, 1]];
    const buffer = Buffer.from(new Float32Array(attributes.flatMap((valueAt) => corners.flatMap(valueAt))).buffer);
    const accessor = (type, byteOffset) => ({ bufferView: 0, byteOffset, type, componentType: 5126, count: 6 });
    const gltf = {
        asset: { version: "2.0" },
        scene: 0,
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0, name: "Square" }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2, TANGENT: 3 }, material: 0 }] }],
        materials: [
            {
                name: "Clay",
                pbrMetallicRoughness: { baseColorFactor: [0.8, 0.02, 0.02, 1], metallicFactor: 0 },
                extras,
            },
        ],
        accessors: [
            { ...accessor("VEC3", 0), min: [-1, 0, -1], max: [1, 0, 1] },
            accessor("VEC3", 72),
            accessor("VEC2", 144),
            accessor("VEC4", 192),
        ],
        bufferViews: [{ buffer: 0, byteLength: buffer.length }],
        buffers: [{ uri: "square.bin", byteLength: buffer.length }],
    };
    return [
        { name: "square.gltf", text: JSON.stringify(gltf) },
        { name: "square.bin", dataUrl: `data:application/octet-stream;base64,${buffer.toString("base64")}` },
    ];
}

export async function plainImage(page, name, fillStyle) {
    const dataUrl = await page.evaluate((color) => {
        const image = Object.assign(document.createElement("canvas"), { width: 4, height: 4 });
        Object.assign(image.getContext("2d"), { fillStyle: color }).fillRect(0, 0, 4, 4);
        return image.toDataURL();
    }, fillStyle);
    return { name, dataUrl };
}

export async function drop(page, files) {
    const dataTransfer = await page.evaluateHandle(async (dropped) => {
        const transfer = new DataTransfer();
        for (const { name, text, dataUrl } of dropped)
            transfer.items.add(new File([text ?? (await (await fetch(dataUrl)).blob())], name));
        return transfer;
    }, files);
    await page.dispatchEvent("#scene-canvas", "drop", { dataTransfer });
}
