/** A small painted model of our own making: a wall of Cobbles, and out of sight a swatch of Sand with other uvs. */
import { crc32, deflateSync } from "node:zlib";

const range = (count) => Array.from({ length: count }, (_, i) => i);
const wave = (turns) => 0.5 + 0.5 * Math.sin(2 * Math.PI * turns);
const dataUrl = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;

function png(colorAt, size = 16) {
    const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
    const chunk = (type, data) => {
        const body = Buffer.concat([Buffer.from(type), data]);
        return Buffer.concat([word(data.length), body, word(crc32(body))]);
    };
    const rows = range(size).flatMap((y) => [
        0,
        ...range(size).flatMap((x) => colorAt(x / size, y / size).map((channel) => Math.round(255 * channel))),
    ]);
    const header = Buffer.concat([word(size), word(size), Buffer.of(8, 2, 0, 0, 0)]);
    const chunks = [
        chunk("IHDR", header),
        chunk("IDAT", deflateSync(Buffer.from(rows), { level: 0 })),
        chunk("IEND", Buffer.of()),
    ];
    return dataUrl("image/png", Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]));
}

function grid(cells, pointAt) {
    const side = cells + 1;
    const points = range(side * side).map((i) => pointAt((i % side) / cells, Math.floor(i / side) / cells));
    const corners = range(cells * cells).map((i) => i + Math.floor(i / cells));
    return { points, indices: corners.flatMap((at) => [at, at + 1, at + side + 1, at, at + side + 1, at + side]) };
}

/** The paint lies behind a white COLOR_0, as Blender writes it. */
export function street({ isSkinned = false, isTextured = true } = {}) {
    const [bytes, bufferViews, accessors] = [[], [], []];
    function accessor(rows, Type = Float32Array) {
        const data = Buffer.from(Type.from(rows.flat()).buffer);
        const width = rows[0].length;
        const extreme = (pick) => range(width).map((i) => Math.fround(pick(...rows.map((row) => row[i]))));
        const bufferView = bufferViews.push({ buffer: 0, byteOffset: bytes.length, byteLength: data.length }) - 1;
        bytes.push(...data);
        const type = { 1: "SCALAR", 16: "MAT4" }[width] ?? `VEC${width}`;
        const componentType = Type === Float32Array ? 5126 : 5123;
        return (
            accessors.push({
                bufferView,
                type,
                componentType,
                count: rows.length,
                ...(width === 3 && { min: extreme(Math.min), max: extreme(Math.max) }),
            }) - 1
        );
    }
    function mesh({ points, indices }, material) {
        const column = (name) => points.map((point) => point[name]);
        const attributes = Object.keys(points[0]).map((name) => [
            name,
            accessor(column(name), name === "JOINTS_0" ? Uint16Array : Float32Array),
        ]);
        const corners = indices.map((index) => [index]);
        return {
            primitives: [
                { attributes: Object.fromEntries(attributes), indices: accessor(corners, Uint16Array), material },
            ],
        };
    }

    const wall = grid(8, (x, y) => ({
        POSITION: [3.2 * x - 1.5, 3 * y - 1.6, 0.25],
        NORMAL: [0, 0, 1],
        TEXCOORD_0: [0.3 + 3 * x, 1.2 - 2 * y],
        COLOR_0: [1, 1, 1, 1],
        COLOR_1: [Math.round(255 * wave(x + y / 2)) / 255, 0, 0, 1],
        ...(isSkinned && { JOINTS_0: [0, 0, 0, 0], WEIGHTS_0: [1, 0, 0, 0] }),
    }));
    const swatch = grid(1, (x, y) => ({
        POSITION: [x + 5, y, -1],
        NORMAL: [0, 0, 1],
        TEXCOORD_0: [x / 2 + 0.1, 1 - y],
    }));
    const turned = { KHR_texture_transform: { scale: [1.5, 2], rotation: 0.4, offset: [0.1, 0.2] } };
    const maps = (index) => ({
        pbrMetallicRoughness: { baseColorTexture: { index }, metallicFactor: 0, roughnessFactor: 0.7 },
        normalTexture: { index: 2, extensions: turned },
    });
    const heightBlend = JSON.stringify({ layers: ["Sand"] });
    const json = {
        asset: { version: "2.0" },
        extensionsUsed: ["KHR_texture_transform"],
        scenes: [{ nodes: isSkinned ? [0, 1, 2] : [0, 1] }],
        scene: 0,
        nodes: [
            { name: "wall", mesh: 0, ...(isSkinned && { skin: 0 }) },
            { name: "swatch", mesh: 1 },
            ...(isSkinned ? [{ name: "joint", translation: [0, 1, 0] }] : []),
        ],
        meshes: [mesh(wall, 0), mesh(swatch, 1)],
        skins: isSkinned
            ? [{ joints: [2], inverseBindMatrices: accessor([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1]]) }]
            : undefined,
        materials: [
            { name: "Cobbles", ...(isTextured && maps(0)), extras: { heightBlend } },
            { name: "Sand", ...maps(1) },
        ],
        images: [
            png((u, v) => [wave(u), 0.3, wave(v)]),
            png((u, v) => [0.9, wave(u + v), 0.1]),
            png((u, v) => [0.3 + 0.4 * wave(u), 0.3 + 0.4 * wave(v), 0.95]),
        ].map((uri) => ({ uri })),
        textures: range(3).map((source) => ({ source })),
        bufferViews,
        accessors,
    };
    return JSON.stringify({
        ...json,
        buffers: [{ byteLength: bytes.length, uri: dataUrl("application/octet-stream", bytes) }],
    });
}
