/** What a block needs of a node material's build, beyond what Babylon offers to blocks. */
import { babylonChanged, privateMember, replaceText, setPrivateMember } from "./checked.js";
import type { Block, BuildState, NodeMaterial, Port } from "./types.js";

export const vertexStateOf = (material: NodeMaterial): BuildState => privateMember(material, "_vertexCompilationState");
export const fragmentStateOf = (material: NodeMaterial): BuildState =>
    privateMember(material, "_fragmentCompilationState");
export const isBuilt = (material: NodeMaterial): boolean => privateMember(material, "_buildWasSuccessful");
export const vertexOutputsOf = (material: NodeMaterial): Block[] => privateMember(material, "_vertexOutputNodes");
export const fragmentOutputsOf = (material: NodeMaterial): Block[] => privateMember(material, "_fragmentOutputNodes");

/** Babylon ignores a build that is asked for while another waits for shader code to load, so that one is called off. */
export function buildNow(material: NodeMaterial): void {
    if (material.buildIsInProgress) {
        // A block that leads to no output has never been given one.
        privateMember(vertexOutputsOf(material)[0], "_preparationId");
        for (const block of material.attachedBlocks) {
            block.onCodeIsReadyObservable.clear();
            // Or the next build would take the block as already sorted into its shader.
            block._preparationId = -1;
        }
        setPrivateMember(material, "_buildIsInProgress", false);
    }
    material.build();
}

/** Adds text ahead of a shader's uniforms, which come before its samplers, varyings and functions. */
export function declareFirst(state: BuildState, text: string): void {
    setPrivateMember(state, "_uniformDeclaration", text + privateMember<string>(state, "_uniformDeclaration"));
}

/** Adds text after a shader's uniforms so far. */
export function declareUniform(state: BuildState, name: string, text: string): void {
    state.uniforms.push(name);
    setPrivateMember(state, "_uniformDeclaration", privateMember<string>(state, "_uniformDeclaration") + text);
}

/** Babylon builds a loop's body only in the shader whose output first led to it. */
export function buildInVertexShaderToo(material: NodeMaterial, loopWriter: Block): void {
    privateMember<Set<Block>>(vertexStateOf(material), "_terminalBlocks").add(loopWriter);
}

/** The next time that Babylon asks a block for its code, `write` answers in its place. */
export function replaceNextCode(block: Block, write: (state: BuildState) => void): void {
    setPrivateMember(block, "_buildBlock", (state: BuildState): void => {
        Reflect.deleteProperty(block, "_buildBlock");
        write(state);
    });
}

/** Has a block write its code once more, on other variables, and leaves it as it was. */
export function writeCodeAgain(
    block: Block,
    state: BuildState,
    inputNames: Map<Port, string>,
    outputNames: readonly string[],
): void {
    const touched = [block, ...block.inputs, ...block.outputs];
    const before = touched.map((object) => Object.getOwnPropertyDescriptors(object));
    for (const [input, name] of inputNames) {
        input.associatedVariableName = name;
        setPrivateMember(input, "_enforceAssociatedVariableName", true);
    }
    block.outputs.forEach((output, i) => (output.associatedVariableName = outputNames[i]));
    privateMember<(state: BuildState) => void>(block, "_buildBlock").call(block, state);
    touched.forEach((object, i) => Object.defineProperties(object, before[i]));
}

/** Babylon writes a block's name into a comment, where a line break or an #include would become code. */
export function withPlainComment(code: string, name: string): string {
    const comment = `\n//${name}\n`;
    if (!code.includes(comment)) throw babylonChanged("a comment");
    return code.replace(comment, `\n//${name.replace(/[^\p{L}\p{N} .-]/gu, "_")}\n`);
}

/**
 * Our classes are registered with Babylon, but are no members of its namespace, where its generated code looks for
 * them.
 */
export function withRegisteredClass(code: string, className: string): string {
    return replaceText(code, RegExp(`new (BABYLON\\.${className})\\(`), 'new (BABYLON.GetClass("$1"))(', "a block");
}
