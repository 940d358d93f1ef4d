/** Runs a node material's blocks for an effect that is not its own. */
import { NodeMaterialDefines } from "@babylonjs/core/Materials/Node/nodeMaterial.pure.js";
import { privateMember, setPrivateMember } from "./checked.js";
import { fragmentStateOf, vertexStateOf } from "./nodeMaterial.js";
import { override, wrap } from "./patch.js";
import type { ShaderPair } from "./shaderSource.js";
import type {
    AbstractMesh,
    Block,
    BuildState,
    Defines,
    Effect,
    InputBlock,
    Mesh,
    NodeMaterial,
    Port,
} from "./types.js";

type Method<Args extends unknown[]> = (...args: Args) => void;
type Writer = { _buildBlock(state: BuildState): void };

/** The host has skinned and morphed the vertex before the graph sees it. */
const isDoneByHost = (block: Block): boolean => /^(Bones|MorphTargets)Block$/.test(block.getClassName?.() ?? "");

/** From now on `write` gives a block's code. It is handed the block's own way of doing so. */
export function rewriteCode(
    block: Block,
    write: (state: BuildState, writeOwn: Method<[BuildState]>) => void,
): () => void {
    return wrap(block as unknown as Writer, "_buildBlock", (writeOwn, state) => write(state, writeOwn));
}

/** Has our blocks work out an output that no block reads. */
export const keepComputed = (output: Port): (() => void) => override(output, "hasEndpoints", { value: true });

/** A built graph's defines for a mesh, starting from `given`. */
export function definesFor(graph: NodeMaterial, mesh: AbstractMesh, given: Record<string, boolean>): Defines {
    const defines = new NodeMaterialDefines();
    for (const [name, value] of Object.entries(given)) defines.setValue(name, value, true);
    privateMember<Method<[AbstractMesh, Defines]>>(graph, "_prepareDefinesForAttributes").call(graph, mesh, defines);
    // The host writes the targets.
    defines.PREPASS = false;
    return defines;
}

/** A built graph's shaders for a mesh. Its blocks complete `defines` on the way. */
export function shadersFor(
    graph: NodeMaterial,
    mesh: AbstractMesh,
    defines: Defines,
    useInstances: boolean,
): ShaderPair {
    const [vertex, fragment] = [vertexStateOf(graph), fragmentStateOf(graph)];
    const { sharedData } = vertex;
    const all = sharedData.blocksWithDefines;
    sharedData.blocksWithDefines = all.filter((block) => !isDoneByHost(block));
    try {
        privateMember<Method<[Defines, AbstractMesh, boolean]>>(graph, "_processDefines").call(
            graph,
            defines,
            mesh,
            useInstances,
        );
    } finally {
        sharedData.blocksWithDefines = all;
    }
    return { vertex: vertex.compilationString, fragment: fragment.compilationString };
}

/** Whether the graph's textures have loaded, and its build is up to date. */
export function areBlocksReady(graph: NodeMaterial, mesh: AbstractMesh, defines: Defines): boolean {
    const { blockingBlocks } = vertexStateOf(graph).sharedData;
    for (let i = 0; i < blockingBlocks.length; i++) if (!blockingBlocks[i].isReady(mesh, graph, defines)) return false;
    return true;
}

/** Moves the graph's clocks on, once in a frame whichever pass comes first. */
function animate(graph: NodeMaterial): void {
    const scene = graph.getScene();
    if (privateMember(graph, "_animationFrame") === scene.getFrameId()) return;
    setPrivateMember(graph, "_animationFrame", scene.getFrameId());
    for (const input of vertexStateOf(graph).sharedData.animatedInputs) input.animate(scene);
}

/** Sets the uniforms and textures that some shaders of a graph read. */
export class GraphBinder {
    private readonly inputs: InputBlock[];
    private readonly blocks: Block[];
    readonly readsWorldMatrix: boolean;

    constructor(
        private readonly graph: NodeMaterial,
        uniforms: readonly string[],
        isOfMesh: (input: InputBlock) => boolean,
    ) {
        const { inputBlocks, bindableBlocks, forcedBindableBlocks } = vertexStateOf(graph).sharedData;
        const used = inputBlocks.filter((input) => uniforms.includes(input.declarationVariableName));
        this.inputs = used.filter((input) => !isOfMesh(input));
        this.blocks = [...bindableBlocks, ...forcedBindableBlocks].filter((block) => !isDoneByHost(block));
        this.readsWorldMatrix = used.some(isOfMesh);
    }

    /** What is the same for every mesh. */
    bindMaterial(effect: Effect, mesh: Mesh): void {
        const { graph, blocks, inputs } = this;
        animate(graph);
        for (let i = 0; i < blocks.length; i++) blocks[i].bind(effect, graph, mesh);
        for (let i = 0; i < inputs.length; i++) {
            privateMember<InputBlock["_transmit"]>(inputs[i], "_transmit").call(
                inputs[i],
                effect,
                graph.getScene(),
                graph,
            );
        }
    }

    bindWorldMatrix(effect: Effect, mesh: AbstractMesh): void {
        if (!this.readsWorldMatrix) return;
        setPrivateMember(this.graph, "_activeEffect", effect);
        this.graph.bindOnlyWorldMatrix(mesh.getWorldMatrix());
    }
}
