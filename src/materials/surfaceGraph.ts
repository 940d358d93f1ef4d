import { AddBlock } from "@babylonjs/core/Materials/Node/Blocks/addBlock.pure.js";
import { ImageSourceBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.pure.js";
import { BonesBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/bonesBlock.pure.js";
import { InstancesBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/instancesBlock.pure.js";
import { MorphTargetsBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/morphTargetsBlock.pure.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { VertexPaintBlock } from "../blocks/height/vertexPaintBlock.js";
import { MapContent, SampleMapBlock } from "../blocks/normals/sampleMapBlock.js";
import { ModelPositionBlock } from "../blocks/packing/modelPositionBlock.js";
import { ModelUVBlock } from "../blocks/packing/modelUVBlock.js";
import { notePacking } from "../blocks/packing/notePacking.js";
import { packingInMaterial } from "../blocks/packing/uvPacking.js";
import { RebuildNormalBlock, RebuildNormalStage } from "../blocks/vertex/rebuildNormalBlock.js";
import { WorldFrameBlock } from "../blocks/vertex/worldFrameBlock.js";
import { SurfacePositionBlock } from "../blocks/surface/surfacePositionBlock.js";
import { WorldOriginBlock } from "../blocks/vertex/worldOriginBlock.js";
import { type BaseTexture, type Port, type Scene, SystemValue } from "../babylon/types.js";
import { attribute, systemValue, transformed, uniform, wire } from "../graph/wiring.js";
import type { Sockets, SurfaceOptions } from "./sockets.js";
import { unpackedTexture } from "./unpackedTexture.js";
import { product } from "./values.js";

/** The mesh's side of the common PBR graph: what a socket can read. Blocks are made when they are first asked for. */
export class SurfaceGraph {
    /** The mesh's own, morphed, in local space. */
    readonly position: Port;
    readonly normal: Port;
    readonly tangent: Port;
    /** As it was modelled, even where a packer has shrunk it to `storedUV`. */
    readonly uv: Port;
    readonly storedUV: Port;
    /** The world matrix, with instances and bones. */
    readonly world: Port;
    private isMoved = false;
    private readonly morphs: MorphTargetsBlock;
    private readonly made = new Map<unknown, unknown>();
    private readonly making = new Set<unknown>();

    constructor(
        readonly scene: Scene,
        private readonly sockets: readonly Sockets[],
        readonly options: SurfaceOptions,
    ) {
        const attributes = (...names: string[]): Record<string, Port> =>
            Object.fromEntries(names.map((name) => [name, attribute(name)]));
        this.morphs = wire(
            new MorphTargetsBlock("Morphs"),
            attributes("position", "normal", "tangent", "uv", "uv2", "color"),
        );
        ({
            positionOutput: this.position,
            normalOutput: this.normal,
            tangentOutput: this.tangent,
            uvOutput: this.storedUV,
        } = this.morphs);
        notePacking(scene.meshes);
        this.uv = this.modelUV(this.storedUV);
        const instances = wire(new InstancesBlock("Instances"), {
            ...attributes("world0", "world1", "world2", "world3"),
            world: this.system(SystemValue.World),
        });
        const skinning = attributes(
            "matricesIndices",
            "matricesWeights",
            "matricesIndicesExtra",
            "matricesWeightsExtra",
        );
        this.world = wire(new BonesBlock("Bones"), { ...skinning, world: instances.output }).output;
    }

    /** The one thing of this key in this graph: how several sockets share a block. */
    once<T>(key: unknown, create: () => T): T {
        if (this.made.has(key)) return this.made.get(key) as T;
        if (this.making.has(key))
            throw new Error(
                `A socket that moves vertices read graph.${String(key)}, which comes after it. Read restWorldPosition or restFrame instead.`,
            );
        this.making.add(key);
        this.made.set(key, create());
        return this.made.get(key) as T;
    }

    system(value: SystemValue): Port {
        const port = this.once(SystemValue[value], () => systemValue(value));
        return value === SystemValue.CameraPosition ? this.absolute(port) : port;
    }

    /** A point of Babylon's world space as it truly lies. They differ in a scene with a floating origin. */
    absolute(position: Port): Port {
        return this.shifted(position, "absolute");
    }

    /** A true point as Babylon's own blocks take it. */
    relative(position: Port): Port {
        return this.shifted(position, "relative");
    }

    get paint(): VertexPaintBlock {
        return this.once("paint", () => new VertexPaintBlock("Vertex colours"));
    }

    /** Converts between `position` and the units that the mesh was modelled in. They differ on a packed mesh. */
    get model(): ModelPositionBlock {
        return this.once("model", () => wire(new ModelPositionBlock("Model position"), { position: this.position }));
    }

    get restWorldPosition(): Port {
        return this.absolute(
            this.once("restWorldPosition", () => transformed("Rest world position", this.position, this.world).output),
        );
    }

    get restFrame(): WorldFrameBlock {
        return this.once("restFrame", () =>
            wire(new WorldFrameBlock("Rest frame"), { normal: this.normal, tangent: this.tangent, world: this.world }),
        );
    }

    /** Where the vertex is drawn. */
    get worldPosition(): Port {
        return this.once("worldPosition", () =>
            this.moved((sockets) => sockets.position, new SurfacePositionBlock("Surface position")),
        );
    }

    /** The block that rebuilds the normal, if any socket moves vertices. Its `stretch` marks crests and creases. */
    get rebuilder(): RebuildNormalBlock | undefined {
        return this.once("rebuilder", () => {
            const position = this.relative(this.shadedPosition);
            if (!this.isMoved) return undefined;
            const { stage = RebuildNormalStage.Vertex, maxOffset = 0 } = this.options;
            return wire(Object.assign(new RebuildNormalBlock("Rebuild normal"), { stage, maxOffset }), { position });
        });
    }

    /** What `ApplyNormalMapBlock` and its kin take: the moved surface, before any normal map. */
    get frame(): Record<"worldPosition" | "worldNormal" | "worldTangent" | "uv", Port> {
        const { rebuilder } = this;
        return {
            worldPosition: this.relative(this.shadedPosition),
            worldNormal: rebuilder?.normal ?? this.restFrame.outNormal,
            worldTangent: rebuilder?.tangent ?? this.restFrame.outTangent,
            uv: this.uv,
        };
    }

    /** The frame that a normal socket's map is read in. */
    frameOf(socket: "normal" | "clearCoatNormal"): SurfaceGraph["frame"] {
        const texture = this.options.frameTextures?.[socket];
        return texture
            ? { ...this.frame, uv: this.once(`${socket} uv`, () => this.sample(`${socket} uv`, texture).placedUV) }
            : this.frame;
    }

    /** The uv set that a texture asks for, as it was modelled. */
    uvOf(texture: BaseTexture): Port {
        return this.modelUV(this.storedUVOf(texture));
    }

    /** Stored uvs as they were modelled. */
    modelUV(stored: Port): Port {
        return this.once(stored, () => {
            const { convertedFrom } = this.options;
            if (!convertedFrom) return wire(new ModelUVBlock("Model uv"), { uv: stored }).output;
            const packing = packingInMaterial(convertedFrom);
            if (!packing) return stored;
            const [scale, offset] = (["scale", "offset"] as const).map((key) =>
                this.once(`uv ${key}`, () => uniform(`packed uv ${key}`, Vector2.FromArray(packing[key]))),
            );
            return wire(new AddBlock("Model uv"), { left: product("Scaled uv", stored, scale), right: offset }).output;
        });
    }

    /** An image to read with modelled uvs. A texture takes one sampler, however often it is used. */
    image(name: string, texture: BaseTexture): Port {
        return this.imageAsItIs(name, unpackedTexture(texture));
    }

    sample(name: string, texture: BaseTexture, content: MapContent = MapContent.Data, uv?: Port): SampleMapBlock {
        const isAsConverted = !uv && this.options.convertedFrom?.hasTexture(texture);
        const feeds = isAsConverted
            ? { source: this.imageAsItIs(name, texture), uv: this.storedUVOf(texture) }
            : { source: this.image(name, texture), uv: uv ?? this.uvOf(texture) };
        return wire(Object.assign(new SampleMapBlock(name), { content }), feeds);
    }

    /** There and back again is the point itself, with none of its digits lost. */
    private shifted(position: Port, to: "absolute" | "relative"): Port {
        if (!this.scene.floatingOriginMode) return position;
        const { ownerBlock } = position;
        if (ownerBlock instanceof WorldOriginBlock && position !== ownerBlock[to])
            return ownerBlock.position.connectedPoint!;
        const shifts = this.once(WorldOriginBlock, () => new Map<Port, WorldOriginBlock>());
        if (!shifts.has(position)) shifts.set(position, wire(new WorldOriginBlock("World origin"), { position }));
        return shifts.get(position)![to];
    }

    private storedUVOf({ coordinatesIndex }: BaseTexture): Port {
        return (
            [this.storedUV, this.morphs.uv2Output][coordinatesIndex] ??
            this.once(`uv${coordinatesIndex + 1}`, () => attribute(`uv${coordinatesIndex + 1}`))
        );
    }

    private imageAsItIs(name: string, texture: BaseTexture): Port {
        return this.once(
            texture,
            () => Object.assign(new ImageSourceBlock(`${name} image`), { texture: texture as Texture }).source,
        );
    }

    private get shadedPosition(): Port {
        const differs = this.sockets.some(({ shadedPosition }) => shadedPosition);
        return differs
            ? this.once("frame", () => this.moved((sockets) => sockets.shadedPosition ?? sockets.position))
            : this.worldPosition;
    }

    /**
     * The position after its sockets. The one that is drawn passes through the graph's end, in the last space that a
     * socket moves it in.
     */
    private moved(localSocketOf: (sockets: Sockets) => Sockets["position"], end?: SurfacePositionBlock): Port {
        const local = this.sockets.reduce(
            (port, sockets) => localSocketOf(sockets)?.(port, this) ?? port,
            this.position,
        );
        const toWorld = (position: Port): Port =>
            this.absolute(transformed("World position", position, this.world).output);
        if (local !== this.position) this.isMoved = true;
        if (!this.sockets.some(({ worldPosition }) => worldPosition))
            return toWorld(end ? wire(end, { position: local }).outPosition : local);

        const start = local === this.position ? this.restWorldPosition : toWorld(local);
        const moved = this.sockets.reduce((port, sockets) => sockets.worldPosition?.(port, this) ?? port, start);
        if (moved !== start) this.isMoved = true;
        return end ? this.absolute(wire(end, { worldPosition: this.relative(moved) }).outWorldPosition) : moved;
    }
}
