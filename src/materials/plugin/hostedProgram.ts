/** A graph's code for one kind of mesh, as functions that go into its host's shaders. */
import {
    asFunction,
    type ShaderFunction,
    withoutHelperFunctions,
    withoutUnusedUniforms,
    withReadsReplaced,
    withValue,
} from "../../babylon/asFunctions.js";
import { GraphBinder } from "../../babylon/hostedGraph.js";
import { vertexStateOf } from "../../babylon/nodeMaterial.js";
import { packVaryings } from "../../babylon/packVaryings.js";
import { preprocessed } from "../../babylon/preprocessor.js";
import { SharedUniforms } from "../../babylon/sharedUniforms.js";
import { type Declared, declaredAs, isTexture, type ShaderPair } from "../../babylon/shaderSource.js";
import { replaceOwnValue, varyingOf } from "../../babylon/stockText.js";
import {
    type Defines,
    type InputBlock,
    type NodeMaterial,
    type Port,
    SystemValue,
    widthOf,
} from "../../babylon/types.js";
import { withoutUnusedTextures } from "../../babylon/unusedInputs.js";
import { feedOf, isA, systemValueOf } from "../../graph/query/links.js";
import { finalPosition } from "../../graph/query/space.js";
import { SLOPE_SAMPLER } from "../../scene/fittedSlopes.js";
import { changesPixels, type GraphParts } from "./graphParts.js";

/** The names of the two functions, and of the variables in which the host tells the second where it is. */
export const [VERTEX_FUNCTION, PIXEL_FUNCTION] = ["surfaceVertex", "surfacePixel"];
export const [HOST_POSITION, HOST_NORMAL] = ["surfaceHostPosition", "surfaceHostNormal"];

/** Defined where the host's shader has room for one more uniform buffer, and would gain by it. */
export const SHARES_UNIFORMS = "SURFACE_SHARES_UNIFORMS";

const POSE = "surfacePose";
const MESH_MATRICES = [SystemValue.World, SystemValue.WorldView, SystemValue.WorldViewProjection];
const NO_PIXEL_WORK = { glsl: "void main(void) {\n}", wgsl: "@fragment\nfn main() {\n}" };

export interface HostedProgram {
    readonly parts: GraphParts;
    readonly vertex: ShaderFunction;
    readonly fragment: ShaderFunction;
    readonly uniforms: readonly string[];
    readonly textures: readonly string[];
    readonly shared?: SharedUniforms;
    readonly binder: GraphBinder;
    /** Whether it reads something that must be bound for each mesh. */
    readonly differsByMesh: boolean;
}

/** The host knows the matrix that poses the vertex, with its instances and bones. */
function withHostsPose(vertex: string, { blocks }: GraphParts, isWgsl: boolean): string {
    const posers = blocks.filter((block) => isA(block, "InstancesBlock", "BonesBlock"));
    if (posers.length)
        return posers.reduce(
            (code, { outputs }) => withValue(code, outputs[0].associatedVariableName, POSE, isWgsl),
            vertex,
        );
    const matrices = blocks.filter((block) => systemValueOf(block) === SystemValue.World) as InputBlock[];
    return matrices.reduce((code, matrix) => withReadsReplaced(code, matrix.declarationVariableName, POSE), vertex);
}

/** The host passes on the position and the normal already, and finds a normal where the mesh has none. */
function withHostsVaryings(
    fragment: string,
    graph: NodeMaterial,
    { pbr, rebuilder }: GraphParts,
    hasNormals: boolean,
): string {
    const sized = (port: Port, variable: string): string => `${variable}.${"xyzw".slice(0, widthOf(port.type))}`;
    const replaced = (code: string, port: Port, variable: string): string =>
        withReadsReplaced(code, varyingOf(port, false), sized(port, variable));
    const code = replaced(
        replaced(fragment, finalPosition(graph)!, HOST_POSITION),
        feedOf(pbr, "worldNormal")!,
        HOST_NORMAL,
    );
    return rebuilder && !hasNormals
        ? replaceOwnValue(code, rebuilder.normal, sized(rebuilder.normal, HOST_NORMAL))
        : code;
}

/**
 * The values of input blocks, and the arrays in which our blocks keep theirs. Matrices stay where a floating origin
 * finds them.
 */
function sharedAmong(declared: readonly Declared[], graph: NodeMaterial): SharedUniforms | undefined {
    const inputs = graph
        .getInputBlocks()
        .filter((input) => !input.isSystemValue)
        .map((input) => input.declarationVariableName);
    const isOwnValue = ({ name, type }: Declared): boolean =>
        inputs.includes(name) ? /^(f32|vec\df)$/.test(type) : /^s\d+_/.test(name) && type.startsWith("array<vec4f");
    const uniforms = declared.filter(
        (one, i) => isOwnValue(one) && declared.findIndex(({ name }) => name === one.name) === i,
    );
    return uniforms.length ? new SharedUniforms(graph.getScene().getEngine(), uniforms) : undefined;
}

export function hostedProgram(
    graph: NodeMaterial,
    parts: GraphParts,
    source: ShaderPair,
    defines: Defines,
): HostedProgram {
    const isWgsl = !!graph.shaderLanguage;
    const resolved = (code: string): string => preprocessed(withoutHelperFunctions(code), graph, defines);
    const fragment = changesPixels(parts)
        ? withHostsVaryings(resolved(source.fragment), graph, parts, defines.NORMAL)
        : NO_PIXEL_WORK[isWgsl ? "wgsl" : "glsl"];
    const packed = packVaryings({ vertex: withHostsPose(resolved(source.vertex), parts, isWgsl), fragment }, isWgsl, {
        prefix: "surfaceVarying",
    });
    const trimmed = [packed.vertex, packed.fragment].map((code) => withoutUnusedUniforms(withoutUnusedTextures(code)));
    const declared = trimmed.flatMap((code) => declaredAs("uniform", code));
    const shared = defines[SHARES_UNIFORMS] ? sharedAmong(declared, graph) : undefined;
    const [vertexCode, fragmentCode] = trimmed.map((code) => shared?.readIn(code) ?? code);
    const [textures, uniforms] = [true, false].map((wanted) => [
        ...new Set(declared.filter((one) => isTexture(one) === wanted).map(({ name }) => name)),
    ]);
    const binder = new GraphBinder(graph, uniforms, (input) => MESH_MATRICES.includes(input.systemValue!));
    return {
        parts,
        vertex: asFunction(
            vertexCode,
            VERTEX_FUNCTION,
            [isWgsl ? `${POSE}: mat4x4f` : `mat4 ${POSE}`],
            vertexStateOf(graph).attributes,
            isWgsl,
        ),
        fragment: asFunction(fragmentCode, PIXEL_FUNCTION, [], [], isWgsl),
        uniforms,
        textures,
        shared,
        binder,
        differsByMesh: binder.readsWorldMatrix || textures.includes(SLOPE_SAMPLER),
    };
}
