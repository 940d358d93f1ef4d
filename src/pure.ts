export * from "./blocks/index.js";
export { TangentFrameEncoding } from "./blocks/anisotropy/frameEncodings.js";
export { HeightBlendMode } from "./blocks/height/blendModes.js";
export { LayerProjection, MapChannel, PaintChannel } from "./blocks/height/heightLayerBlock.js";
export { type CurvePoint, type CurvePreset, RemapCurve } from "./blocks/height/remapCurve.js";
export { NormalCombineMethod } from "./blocks/normals/normalCombineBlock.js";
export type { NormalMapFormat } from "./blocks/normals/normalMaps.js";
export { MapContent } from "./blocks/normals/sampleMapBlock.js";
export { RebuildNormalStage } from "./blocks/vertex/rebuildNormalBlock.js";
export type { Wave, Wind } from "./blocks/vertex/waves.js";
export { WaveSet } from "./blocks/vertex/waveSet.js";
export { attribute, systemValue, uniform, wire } from "./graph/wiring.js";
export { anisotropy, type AnisotropyOptions, createBrushedMetalMaterial } from "./materials/brushedMetal.js";
export {
    type AnisotropicLighting,
    createDeferredLightingMaterial,
    createForwardLightingMaterial,
    createTangentFrameMaterial,
    createTangentFrameTarget,
    type FrameOptions,
} from "./materials/deferred.js";
export {
    createDetailNormalMaterial,
    detailNormal,
    type DetailNormalMaterialOptions,
    type DetailNormalOptions,
} from "./materials/detailNormal.js";
export {
    createDisplacementMaterial,
    displacement,
    DisplacementMode,
    type DisplacementOptions,
} from "./materials/displacement.js";
export { computed, formula, type FormulaInputs } from "./materials/formula.js";
export { createHeightBlendMaterial, heightBlend, type HeightBlendOptions } from "./materials/heightBlend.js";
export type { LayerOptions } from "./materials/layerOptions.js";
export { oceanWaves } from "./materials/oceanWaves.js";
export { lostFeatures, type PbrFeature } from "./materials/pbrFeatures.js";
export { applySurface, registerSurfacePlugin } from "./materials/plugin/applySurface.js";
export type { SavedGraph } from "./materials/plugin/savedGraph.js";
export type { SurfacePlugin } from "./materials/plugin/surfacePlugin.js";
export { rebuildNormals } from "./materials/rebuildNormals.js";
export type { Socket, Sockets, SocketSets, SurfaceOptions } from "./materials/sockets.js";
export { subdivideForDisplacement } from "./materials/subdivide.js";
export type { SurfaceGraph } from "./materials/surfaceGraph.js";
export { createSurfaceMaterial } from "./materials/surfaceMaterial.js";
export { type ConversionOptions, toNodeMaterial } from "./materials/toNodeMaterial.js";
export { type Source, surfaceMaps, type SurfaceMaps } from "./materials/values.js";
export { wobble, type WobbleOptions } from "./materials/wobble.js";
export { blockClasses, registerBlock, registerBlocks } from "./register.js";
export { setDisplacedPickingList } from "./scene/displacedMeshTracker.js";
