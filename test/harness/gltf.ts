import "../../src/gltf/index.js";

export function pngUrl(color) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, 2, 2);
    return canvas.toDataURL();
}

/**
 * A glTF of one square with the first material. Colours are the same at each corner, and shorts as Blender writes them.
 */
export function squareGltf(materials, colorSets = {}, images = []) {
    const arrays = {
        POSITION: [Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0), "VEC3"],
        NORMAL: [Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1), "VEC3"],
        TEXCOORD_0: [Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0), "VEC2"],
        ...Object.fromEntries(
            Object.entries(colorSets).map(([name, color]) => [
                name,
                [Uint16Array.from(Array(4).fill(color).flat(), (x) => 65535 * x), "VEC4"],
            ]),
        ),
        indices: [Uint16Array.of(0, 1, 2, 0, 2, 3), "SCALAR"],
    };
    const entries = Object.values(arrays);
    const { indices, ...attributes } = Object.fromEntries(Object.keys(arrays).map((name, i) => [name, i]));
    const json = {
        asset: { version: "2.0" },
        extensionsUsed: ["KHR_texture_transform", "KHR_materials_anisotropy", "KHR_materials_clearcoat"],
        scene: 0,
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0, name: "square", rotation: [0, 1, 0, 0] }],
        meshes: [{ primitives: [{ attributes, indices, material: 0 }] }],
        materials,
        images: images.map((uri) => ({ uri })),
        textures: images.map((_, source) => ({ source })),
        buffers: entries.map(([array]) => ({
            byteLength: array.byteLength,
            uri: `data:application/octet-stream;base64,${btoa(String.fromCharCode(...new Uint8Array(array.buffer)))}`,
        })),
        bufferViews: entries.map(([array], buffer) => ({ buffer, byteLength: array.byteLength })),
        accessors: entries.map(([array, type], bufferView) => ({
            bufferView,
            type,
            count: type === "SCALAR" ? 6 : 4,
            componentType: array instanceof Float32Array ? 5126 : 5123,
            ...(type === "VEC4" && { normalized: true }),
        })),
    };
    return `data:${JSON.stringify(json)}`;
}
