import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import { findText } from "./checked.js";
import type { BuildState } from "./types.js";

/** The functions of Babylon's own normal mapping, without the varyings that come with them. */
export function declareBumpFunctions(state: BuildState): void {
    const [include, search] = ["bumpFragmentMainFunctions", /varying (mat3 vTBN|vTBN\d: vec3f);/g];
    findText(
        ShaderStore.GetIncludesShadersStore(state.shaderLanguage)[include] ?? "",
        search,
        "the tangent frame's varyings",
    );
    state._emitFunctionFromInclude(include, "", { replaceStrings: [{ search, replace: "" }] });
}
