/** Finds the scale and offset that a packer moved from a mesh's uvs to the textures of its material. */
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.pure.js";
import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { AbstractMesh, BaseTexture, Mesh } from "../../babylon/types.js";
import { hasWorn, loadedWith } from "../../babylon/loaderTraces.js";
import { holdsIntegers, largestMagnitude, type Packing } from "./packing.js";

const { UVKind, PositionKind } = VertexBuffer;

const SIXTEEN_BITS = 2 ** 16 - 1;
/** gltfpack fills 12 of a uv's 16 bits. */
const TWELVE_BITS = 1 / 16;
/** Other tools fill all the bits, and leave the textures alone. */
const FIFTEEN_BITS = 1 / 2;

const ofTextures = new WeakMap<BaseTexture, Packing>();
const ofGeometries = new WeakMap<Geometry, Packing | undefined>();

/** Merging and flat shading make floats of packed uvs, which keep their values. */
function wereTwelveBits(mesh: AbstractMesh): boolean {
    const uvs = mesh.getVerticesData(UVKind)!;
    const isPackedValue = (value: number): boolean =>
        value >= 0 && value <= TWELVE_BITS && Math.abs(value * SIXTEEN_BITS - Math.round(value * SIXTEEN_BITS)) < 0.01;
    return uvs.every(isPackedValue) && uvs.some(Boolean);
}

export function hasShrunkUvs(mesh: AbstractMesh): boolean {
    if (!mesh.isVerticesDataPresent(UVKind)) return false;
    if (!holdsIntegers(mesh, UVKind)) return wereTwelveBits(mesh);
    const hasWholePositions =
        holdsIntegers(mesh, PositionKind) && !mesh.geometry!.getVertexBuffer(PositionKind)!.normalized;
    return hasWholePositions || largestMagnitude(mesh, UVKind) <= FIFTEEN_BITS;
}

/** The loader turns a texture with KHR_texture_transform about its corner, where any other turns about its middle. */
const hasGltfTransform = (texture: BaseTexture): texture is Texture => (texture as Texture).uRotationCenter === 0;

const transformedTextures = (material: Material): Texture[] =>
    material.getClassName() === "NodeMaterial" ? [] : material.getActiveTextures().filter(hasGltfTransform);

/** A packer folds its transform into the artist's. The least turned and tiled texture is taken to have had none. */
function notePacked(textures: readonly Texture[]): Packing {
    const tiles = ({ uScale, vScale }: Texture): number => Math.abs(uScale * vScale);
    const [plainest] = textures.toSorted((a, b) => Math.abs(a.wAng) - Math.abs(b.wAng) || tiles(a) - tiles(b));
    const packing = ofTextures.get(plainest) ?? {
        scale: [plainest.uScale, plainest.vScale],
        offset: [plainest.uOffset, plainest.vOffset],
    };
    for (const texture of textures) if (!ofTextures.has(texture)) ofTextures.set(texture, packing);
    return packing;
}

function findPacking(mesh: AbstractMesh, geometry: Geometry): Packing | undefined {
    const relatives = [mesh, (mesh as Mesh).source ?? mesh, ...geometry.meshes];
    const scene = mesh.getScene();
    const materials = new Set([mesh.material, ...loadedWith(mesh, scene).materials, ...scene.materials]);
    const worn = [...materials].filter((material) => material && relatives.some((one) => hasWorn(one, material)));
    const textures = worn.map((material) => transformedTextures(material!)).find(({ length }) => length);
    return textures && hasShrunkUvs(mesh) ? notePacked(textures) : undefined;
}

/** From the material that the mesh was loaded with. Undefined for a mesh whose uvs are stored as they were modelled. */
export function uvPackingOf(mesh: AbstractMesh): Packing | undefined {
    const { geometry } = mesh;
    if (!geometry) return undefined;
    if (!ofGeometries.has(geometry)) ofGeometries.set(geometry, findPacking(mesh, geometry));
    return ofGeometries.get(geometry);
}

/** The part of a texture's transform that only restores packed uvs, if it has one. */
export function packingInTexture(texture: BaseTexture): Packing | undefined {
    const scene = texture.getScene();
    if (ofTextures.has(texture) || !scene || !hasGltfTransform(texture)) return ofTextures.get(texture);
    const { meshes, materials } = loadedWith(texture, scene);
    const owner = materials.find(
        (material) => material.hasTexture(texture) && transformedTextures(material).includes(texture),
    );
    if (!owner) return undefined;
    const wearers = [...meshes, ...scene.meshes].filter((mesh) => hasWorn(mesh, owner));
    // A layer's material may have lost its mesh, and is then taken to be packed as the rest of its file is.
    return (wearers.length ? wearers : meshes).some(hasShrunkUvs) ? notePacked(transformedTextures(owner)) : undefined;
}

export function packingInMaterial(material: Material): Packing | undefined {
    return transformedTextures(material).map(packingInTexture).find(Boolean);
}
