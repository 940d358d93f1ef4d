import * as B from "@babylonjs/core";
import { byteTexture } from "./graphs.js";
import { pack, range, unit } from "./numbers.js";
import { render } from "./render.js";

export const bumps = (scene) =>
    byteTexture(scene, 64, (u, v) =>
        pack(unit([0.6 * Math.sin(4 * Math.PI * u) + 0.2, 0.5 * Math.cos(6 * Math.PI * v) - 0.1, 1])),
    );

/** A small sky, brighter above and tinted differently on each side. */
export function environment(scene) {
    const faces = range(6).map((face) =>
        Uint8Array.from({ length: 4 * 16 * 16 }, (_, i) =>
            i % 4 === 3 ? 255 : 60 + ((face * 37 + (i % 4) * 53 + (i >> 6) * 5) % 150),
        ),
    );
    const cube = new B.RawCubeTexture(
        scene,
        faces,
        16,
        B.Constants.TEXTUREFORMAT_RGBA,
        B.Constants.TEXTURETYPE_UNSIGNED_BYTE,
        true,
    );
    const harmonics = new B.SphericalPolynomial();
    harmonics.addAmbient(new B.Color3(0.2, 0.25, 0.3));
    harmonics.y.set(0.15, 0.15, 0.2);
    harmonics.x.set(0.1, 0, 0);
    return (scene.environmentTexture = Object.assign(cube, {
        sphericalPolynomial: harmonics,
        coordinatesMode: B.Texture.CUBIC_MODE,
    }));
}

export const sun = (scene, direction = [0.5, -0.7, 1]) =>
    Object.assign(new B.DirectionalLight("sun", B.Vector3.FromArray(direction), scene), { intensity: 2 });

/** The world normals that each mesh's PBRMaterial shades with, by its debug view. */
export async function pbrNormals(scene, size) {
    const materials = scene.materials.filter((material) => material instanceof B.PBRMaterial);
    materials.forEach((material) => Object.assign(material, { debugMode: 5 }));
    const picture = await render(scene, size);
    materials.forEach((material) => Object.assign(material, { debugMode: 0 }));
    picture.data.forEach((value, i, data) => (data[i] = value < -1000 || i % 4 === 3 ? value : 2 * value - 1));
    return picture;
}

/** Has a material on the common graph draw its shading normal, packed. */
export const showNormals = (material) =>
    Object.assign(material.getBlockByName("PBR"), { debugMode: 5, debugLimit: -1 });
