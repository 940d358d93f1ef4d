import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ThinTexture } from "@babylonjs/core/Materials/Textures/thinTexture.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { IndicesArray } from "@babylonjs/core/types.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { isInFrame } from "../babylon/frames.js";
import { addHiddenVertexNumbers } from "../babylon/meshes.js";
import { type Geometry, isWebGL1 } from "../babylon/types.js";
import { closeSeams } from "../geometry/seams.js";
import { SlopeFitter } from "../geometry/slopes.js";
import type { VertexArray } from "../geometry/weld.js";
import { advance, type Work } from "../geometry/work.js";
import { hasLoadersWinding } from "../graph/emit/mergedGltf.js";
import type { Fact, GeometryFacts } from "./geometryFacts.js";
import type { MorphedData } from "./morphedData.js";

export const SPACING = "spacing";
export const SEAMS = "seams";
/** WebGL 1 does not tell a vertex its number, so there it is an attribute. */
export const VERTEX_NUMBER = "surfaceVertexNumber";

/**
 * What each frame spends on a geometry whose data has changed, in vertices and corners visited: about two milliseconds.
 */
const ITEMS_PER_FRAME = 2 ** 16;
const WIDEST = 4096;

const shaderWidth = (attribute: string): number => (attribute.startsWith("uv") ? 2 : attribute === "normal" ? 3 : 4);

/** How many texels of each vertex hold the slopes of an attribute, the spacing or the seams. */
export const texelsOf = (attribute: string): number =>
    attribute === SPACING ? 1 : Math.ceil(shaderWidth(attribute) / 2);

/** Where each attribute's texels start among a vertex's, and last how many a vertex has. */
export const startsOf = (attributes: readonly string[]): number[] =>
    attributes.reduce((starts, attribute) => [...starts, starts.at(-1)! + texelsOf(attribute)], [0]);

/**
 * A copy, since a fit may outlast the frame and the original may change. A shader reads a three-component colour as
 * four.
 */
function copyAtWidth({ values, width }: VertexArray, to: number): VertexArray {
    if (width === to) return { values: new Float32Array(values), width };
    const wide = Float32Array.from({ length: (values.length / width) * to }, (_, i) =>
        i % to < width ? values[Math.floor(i / to) * width + (i % to)] : 1,
    );
    return { values: wide, width: to };
}

/** For a mesh with none of its own, which is still displaced outward. */
function normalsOfFaces(geometry: Geometry, { values }: VertexArray, indices: IndicesArray): Float32Array {
    const normals = new Float32Array(values.length);
    VertexData.ComputeNormals(values, indices, normals, {
        useRightHandedSystem: hasLoadersWinding(geometry.meshes[0]),
    });
    return normals;
}

/**
 * The fitted slopes of one geometry, as texels that a vertex finds by its number. A texture takes none of the few
 * attributes and vertex buffers that a device has, and is no part of the geometry, which stays free to change.
 */
export class SlopeTexture implements Fact {
    readonly sources: string[];
    texture?: ThinTexture;
    data = new Float32Array();
    readonly texelsPerVertex: number;
    verticesPerRow = 1;
    rows = 1;
    private count = -1;
    private indexCount = -1;
    private isOutdated = true;
    private refit?: Work;
    private refitFrame = -1;
    private removeVertexNumbers?: () => void;

    constructor(
        private readonly facts: GeometryFacts,
        private readonly attributes: readonly string[],
        private readonly morphs?: MorphedData,
    ) {
        this.sources = [
            "position",
            "normal",
            ...attributes.map((attribute) => (attribute === SEAMS ? "uv" : attribute)),
        ];
        this.texelsPerVertex = startsOf(attributes).at(-1)!;
    }

    outdate(): void {
        this.isOutdated = true;
    }

    /** Data that changes on the same triangles keeps its old slopes while frames share out the new fit. */
    update(): void {
        if (this.morphs?.hasChanged()) this.outdate();
        if (!this.isOutdated && !this.refit) return;
        const { geometry } = this.facts;
        const scene = geometry.getScene();
        const isUrgent =
            this.count !== geometry.getTotalVertices() ||
            this.indexCount !== geometry.getTotalIndices() ||
            !isInFrame(scene);
        if (!isUrgent && this.refitFrame === scene.getFrameId()) return;
        this.refitFrame = scene.getFrameId();
        if (this.isOutdated && (isUrgent || !this.refit)) {
            this.isOutdated = false;
            this.refit = this.fit();
        }
        if (advance(this.refit!, isUrgent ? Infinity : ITEMS_PER_FRAME)) this.refit = undefined;
    }

    dispose(): void {
        this.texture?.dispose();
        this.removeVertexNumbers?.();
        this.texture = this.removeVertexNumbers = undefined;
    }

    private *fit(): Work {
        const { facts, attributes, texelsPerVertex } = this;
        const { geometry } = facts;
        const count = geometry.getTotalVertices();
        const read = (attribute: string, width: number): VertexArray | undefined => {
            const array = facts.read(attribute);
            return array && copyAtWidth(this.morphs?.applyTo(attribute, array) ?? array, width);
        };
        const [positions, normals] = [read("position", 3), read("normal", 3)];
        if (!positions && count)
            Logger.Error(
                `Geometry ${JSON.stringify(geometry.id)} needs its vertex data to shade when displaced. Draw it once before clearing the cached data.`,
            );
        const verticesPerRow = 2 ** Math.floor(Math.log2(Math.min(WIDEST / texelsPerVertex, count || 1)));
        const stride = 4 * texelsPerVertex;
        const data = new Float32Array(stride * verticesPerRow * Math.ceil((count || 1) / verticesPerRow));
        const indexCount = geometry.getTotalIndices();

        if (positions) {
            const indices = indexCount ? geometry.getIndices()! : Uint32Array.from({ length: count }, (_, i) => i);
            const surface = {
                count,
                positions: positions.values,
                normals: normals?.values ?? normalsOfFaces(geometry, positions, indices),
                restNormals: this.morphs && facts.read("normal")?.values,
                indices,
            };
            const offsetOf = (attribute: string): number =>
                4 * (startsOf(attributes)[attributes.indexOf(attribute)] ?? -1);
            const wanted = attributes.flatMap((attribute) => {
                const array = read(attribute, shaderWidth(attribute));
                return array ? { ...array, offset: offsetOf(attribute) } : [];
            });
            const uvs = attributes.includes(SEAMS) ? read("uv", 2)?.values : undefined;
            if (normals && (wanted.length || attributes.includes(SPACING)))
                yield* new SlopeFitter(surface, data, stride).fit(wanted, offsetOf(SPACING));
            if (attributes.includes(SEAMS))
                yield* closeSeams(surface, uvs, { data, stride, offset: offsetOf(SEAMS) }, !!normals);
        }
        if (count !== this.count) this.dispose();
        Object.assign(this, { data, count, indexCount, verticesPerRow, rows: data.length / stride / verticesPerRow });
        this.upload();
        facts.outdate(SEAMS);
    }

    private upload(): void {
        const { geometry } = this.facts;
        const engine = geometry.getEngine();
        const {
            TEXTUREFORMAT_RGBA: format,
            TEXTURETYPE_FLOAT: type,
            TEXTURE_NEAREST_SAMPLINGMODE: sampling,
        } = Constants;
        if (this.texture)
            return engine.updateRawTexture(
                this.texture.getInternalTexture(),
                this.data,
                format,
                false,
                null,
                type,
                false,
            );
        const width = this.verticesPerRow * this.texelsPerVertex;
        this.texture = new ThinTexture(
            engine.createRawTexture(this.data, width, this.rows, format, false, false, sampling, null, type),
        );
        this.texture.wrapU = this.texture.wrapV = Constants.TEXTURE_CLAMP_ADDRESSMODE;
        if (isWebGL1(engine)) this.removeVertexNumbers = addHiddenVertexNumbers(geometry, VERTEX_NUMBER);
    }
}
