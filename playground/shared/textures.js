/**
 * Textures drawn by code. They are data URLs, so a material keeps them when it is saved, cloned or previewed in the
 * editor.
 */

export function namedTexture(name, url, scene, options) {
    return Object.assign(new BABYLON.Texture(url, scene, options), { name });
}

export function drawTexture(name, scene, width, height, draw) {
    const image = Object.assign(document.createElement("canvas"), { width, height });
    draw(image.getContext("2d", { willReadFrequently: true }));
    return namedTexture(name, image.toDataURL(), scene);
}

/** `colorAt(x, y)` gives red, green and blue from 0 to 1. y counts up from the bottom, as v does. */
export function paintTexture(name, scene, width, height, colorAt) {
    const pixels = new ImageData(width, height);
    pixels.data.fill(255);
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            const color = colorAt(x, y);
            for (let i = 0; i < 3; i++) pixels.data[4 * ((height - 1 - y) * width + x) + i] = 255 * color[i];
        }
    }
    return drawTexture(name, scene, width, height, (context) => context.putImageData(pixels, 0, 0));
}

export const packNormal = ({ x, y, z }) => [(x + 1) / 2, (y + 1) / 2, (z + 1) / 2];

/**
 * The maps of a surface from surfaces.js, each made when it is first read. `depth` is how far a height of 1 lies above
 * a height of 0, in tiles.
 */
export function bake(surface, scene, { size = 512, depth = 0.03, repeat = [1, 1] } = {}) {
    const texels = Array.from({ length: size * size }, (_, i) => surface(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size));
    const at = (x, y) => texels[((y + size) % size) * size + ((x + size) % size)];
    const normalAt = (x, y) =>
        new BABYLON.Vector3(at(x - 1, y).height - at(x + 1, y).height, at(x, y - 1).height - at(x, y + 1).height, 2 / (size * depth)).normalize();
    const made = {};
    const map = (kind, colorAt) =>
        (made[kind] ??= Object.assign(paintTexture(`${surface.name} ${kind}`, scene, size, size, colorAt), { uScale: repeat[0], vScale: repeat[1] }));
    return {
        normalAt,
        get albedo() {
            return map("albedo", (x, y) => at(x, y).color);
        },
        /** Green-up. */
        get normal() {
            return map("normal", (x, y) => packNormal(normalAt(x, y)));
        },
        get height() {
            return map("height", (x, y) => Array(3).fill(at(x, y).height));
        },
    };
}
