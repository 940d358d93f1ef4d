/**
 * A surface graph may run inside a stock material, its host. Meshes then wear the host, and the graph draws only their
 * other passes.
 */
import type { Material, NodeMaterial } from "../../babylon/types.js";

/** Defined where the graph's code is compiled as a part of its host's shaders. */
export const HOSTED = "SURFACE_HOSTED";

/** The variables in which a graph leaves its tangent frame for its host: tangent, bitangent and normal. */
export const FRAME_VARIABLES = ["socketFrameX", "socketFrameY", "socketFrameZ"] as const;

const hosts = new WeakMap<NodeMaterial, Material>();

export const setHost = (graph: NodeMaterial, host: Material): unknown => hosts.set(graph, host);
export const hostOf = (graph: NodeMaterial): Material | undefined => hosts.get(graph);

/** The material that meshes wear when this graph draws them. */
export const wornAs = (graph: NodeMaterial): Material => hosts.get(graph) ?? graph;
