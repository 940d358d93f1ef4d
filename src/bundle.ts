/** The script bundle: every entry under one global. */
export * from "./index.js";
export * from "./editor/index.js";
export * from "./gltf/index.js";
export * as shader from "./shader.js";
