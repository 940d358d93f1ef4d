/** What Babylon remembers of a loaded file, and has no public way to ask. */
import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import { privateMember } from "./checked.js";
import type { AbstractMesh, BaseTexture, Scene } from "./types.js";

/** Whether a mesh has the material, or once had it. Babylon empties a mesh's entry in this map, but keeps the key. */
export const hasWorn = (mesh: AbstractMesh, material: Material): boolean =>
    mesh.material === material || mesh.uniqueId in (privateMember<object | null>(material, "meshMap") ?? {});

type Assets = Readonly<{ meshes: AbstractMesh[]; materials: Material[] }>;

/** The container that an asset was loaded into, which may not be in the scene yet, or else the scene. */
export const loadedWith = (asset: AbstractMesh | BaseTexture, scene: Scene): Assets =>
    privateMember<Assets | null>(asset, "_parentContainer") ?? scene;
