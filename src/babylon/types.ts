/** Short names for the parts of Babylon that nearly every file here needs. */
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.pure.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.pure.js";

export { NodeMaterialBlockConnectionPointTypes as PortType } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
export { NodeMaterialBlockTargets as Target } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js";
export { NodeMaterialSystemValues as SystemValue } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js";
export type { NodeMaterial, NodeMaterialDefines as Defines } from "@babylonjs/core/Materials/Node/nodeMaterial.pure.js";
export type { NodeMaterialBlock as Block } from "@babylonjs/core/Materials/Node/nodeMaterialBlock.js";
export type { NodeMaterialConnectionPoint as Port } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
export type { NodeMaterialBuildState as BuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
export type { InputBlock } from "@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.pure.js";
export type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.pure.js";
export type { Effect } from "@babylonjs/core/Materials/effect.pure.js";
export type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.pure.js";
export type { Mesh } from "@babylonjs/core/Meshes/mesh.pure.js";
export type { Scene } from "@babylonjs/core/scene.pure.js";
export type { Material } from "@babylonjs/core/Materials/material.pure.js";
export type { SubMesh } from "@babylonjs/core/Meshes/subMesh.pure.js";
export type { Geometry } from "@babylonjs/core/Meshes/geometry.js";

export { TYPES_OF_WIDTH, widthOf } from "./widths.js";

/** Their names on a material and on a scene. */
export const CLIP_PLANES = ["clipPlane", "clipPlane2", "clipPlane3", "clipPlane4", "clipPlane5", "clipPlane6"] as const;

export const isWebGL1 = (engine: AbstractEngine): boolean => !engine.isWebGPU && engine.version < 2;

/** SwiftShader or Mesa's llvmpipe. */
export function isSoftwareRenderer(engine: AbstractEngine): boolean {
    return /swiftshader|llvmpipe/i.test((engine as ThinEngine).getInfo().renderer);
}
