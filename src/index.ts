// A saved material may hold any of Babylon's blocks, and loading drops the ones that are not registered.
import "@babylonjs/core/Materials/Node/Blocks/index.js";
import "@babylonjs/core/Materials/Node/nodeMaterial.js";
import "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
// Nor does it restore vectors, colours, textures or image processing until their classes are.
import "@babylonjs/core/Materials/colorCurves.js";
import "@babylonjs/core/Materials/Textures/cubeTexture.js";
import "@babylonjs/core/Materials/Textures/texture.js";
import "@babylonjs/core/Maths/math.color.js";
import "@babylonjs/core/Maths/math.vector.js";
// On WebGPU a shadow generator loads only the WGSL of these, and a node material may be GLSL.
import "@babylonjs/core/Shaders/shadowMap.fragment.js";
import "@babylonjs/core/Shaders/shadowMap.vertex.js";
import "@babylonjs/core/Shaders/ShadersInclude/shadowMapFragmentSoftTransparentShadow.js";
import { registerSurfacePlugin } from "./materials/plugin/applySurface.js";
import { registerBlocks } from "./register.js";

export * from "./pure.js";

registerBlocks();
registerSurfacePlugin();
