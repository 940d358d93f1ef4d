/** Puts a graph's program into an effect that its host is about to make. */
import type { MaterialPluginPrepareEffect } from "@babylonjs/core/Materials/materialPluginEvent.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { withoutUvAliases } from "../../babylon/hostText.js";
import { packVaryings } from "../../babylon/packVaryings.js";
import { preprocessed } from "../../babylon/preprocessor.js";
import { SHARED_BUFFER } from "../../babylon/sharedUniforms.js";
import type { Defines, NodeMaterial } from "../../babylon/types.js";
import { checkStage, checkVaryings, NOTHING } from "../../scene/budgets.js";
import { changesPixels, isOpenPbr } from "./graphParts.js";
import { HostEdit } from "./hostEdit.js";
import type { HostedProgram } from "./hostedProgram.js";
import { editFragmentShader } from "./pixelEdits.js";
import { editVertexShader } from "./vertexEdits.js";

/** `refuse` hears why the shaders cannot be made to fit. They then draw nothing. */
export function addToEffect(
    effect: MaterialPluginPrepareEffect,
    program: HostedProgram,
    graph: NodeMaterial,
    host: PBRMaterial,
    refuse: (fault: Error) => void,
): void {
    const isWgsl = !!host.shaderLanguage;
    const nothing = NOTHING[isWgsl ? "wgsl" : "glsl"];
    const text = effect.defines.toString();
    // Babylon may ask for the code later, when these have changed.
    const defines = { ...effect.defines, toString: () => text } as unknown as Defines;
    const hostAttributes = [...effect.attributes];
    const runsPerPixel = changesPixels(program.parts);

    effect.attributes.push(
        ...program.vertex.attributes.map(({ name }) => name).filter((name) => !hostAttributes.includes(name)),
    );
    effect.uniforms.push(...program.uniforms);
    effect.samplers.push(...program.textures);
    if (program.shared) effect.uniformBuffersNames.push(SHARED_BUFFER);

    /**
     * Set where the host's varyings and the graph's fit only when packed together. Babylon asks for the vertex shader
     * first.
     */
    let unpackedVertex: string | undefined;
    const packedWith = (fragment: string): { vertex: string; fragment: string } =>
        packVaryings({ vertex: unpackedVertex!, fragment }, isWgsl, { keepsAll: true });

    function vertexShader(code: string): string {
        const edited = editVertexShader(new HostEdit(code, defines, isWgsl), program, hostAttributes);
        const resolved = preprocessed(edited, graph, defines);
        if (!checkVaryings(resolved, graph)) return edited;
        unpackedVertex = resolved;
        const { vertex } = packedWith(nothing.fragment);
        const refusal = checkVaryings(vertex, graph);
        if (refusal) throw refusal;
        return vertex;
    }

    function fragmentShader(code: string): string {
        if (!runsPerPixel && !unpackedVertex) return code;
        const edit = new HostEdit(code, defines, isWgsl);
        const edited = runsPerPixel ? editFragmentShader(edit, program, isOpenPbr(host)) : code;
        const resolved = preprocessed(edited, graph, defines);
        const refusal = program.textures.length ? checkStage(resolved, "fragment", graph) : undefined;
        if (refusal) throw refusal;
        return unpackedVertex ? packedWith(withoutUvAliases(resolved)).fragment : edited;
    }

    const ofOtherPlugins = effect.customCode;
    let isRefused = false;
    effect.customCode = (stage, stock): string => {
        const code = ofOtherPlugins?.(stage, stock) ?? stock;
        try {
            if (!isRefused) return stage === "vertex" ? vertexShader(code) : fragmentShader(code);
        } catch (fault) {
            isRefused = true;
            refuse(fault as Error);
        }
        return stage === "vertex" ? nothing.vertex : nothing.fragment;
    };
}
