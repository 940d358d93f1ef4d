import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.pure.js";
import type { MaterialPluginPrepareEffect } from "@babylonjs/core/Materials/materialPluginEvent.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { areBlocksReady } from "../../babylon/hostedGraph.js";
import { skipDrawingWhere } from "../../babylon/materialHooks.js";
import { deactivate, onPrepareEffect } from "../../babylon/plugins.js";
import type {
    AbstractMesh,
    BaseTexture,
    Defines,
    Effect,
    Material,
    NodeMaterial,
    Scene,
    SubMesh,
} from "../../babylon/types.js";
import { partsOf } from "./graphParts.js";
import { addToEffect } from "./hostEffect.js";
import { HostedSurface } from "./hostedSurface.js";
import { bindClearCoat, defineWhatGraphNeeds, type HostProperties } from "./hostSettings.js";
import { parseGraph, type SavedGraph } from "./savedGraph.js";

export const PLUGIN_NAME = "Surface";
/** After Babylon's own plugins, whose defines this one may overrule. */
const PRIORITY = 500;
const FORMAT_VERSION = 1;

interface SavedPlugin {
    readonly name: string;
    readonly formatVersion: number;
    readonly graph: SavedGraph;
    readonly replaced: HostProperties;
}

interface Attempt {
    isRefused: boolean;
}

/** Effects are shared between materials, and only the first to ask for one sees its code being made. */
const attempts = new WeakMap<Effect, Attempt>();
let hasRefusedAny = false;

/** Runs a surface graph inside a stock material. `applySurface` makes it. */
export class SurfacePlugin extends MaterialPluginBase {
    private surface?: HostedSurface;
    private attempt?: Attempt;
    private stopSkipping?: () => void;
    private readonly reported = new Set<string>();

    constructor(material: Material) {
        super(material, PLUGIN_NAME, PRIORITY, {
            SURFACE_PROGRAM: 0,
            SURFACE_OWN_ANISOTROPY: false,
            SURFACE_OWN_CLEAR_COAT: false,
        });
        this.registerForExtraEvents = true;
        this.doNotSerialize = true;
        onPrepareEffect(material, (effect) => this.prepareEffect(effect));
        material.onEffectCreatedObservable.add(
            ({ effect }) => this.attempt && !attempts.has(effect) && attempts.set(effect, this.attempt),
        );
    }

    /** The graph, for `getBlockByName` and `edit()`. The material follows each build of it. */
    get graph(): NodeMaterial {
        if (!this.surface)
            throw new Error(`The surface of the material ${JSON.stringify(this.host.name)} has been disposed.`);
        return this.surface.graph;
    }

    private get host(): PBRMaterial {
        return this._material as PBRMaterial;
    }

    /**
     * Takes a graph that is not yet built, in place of the one that it has. One that cannot run here is disposed, and
     * changes nothing. `replaced` comes with a loaded material, which has the graph's settings already.
     * @internal
     */
    take(graph: NodeMaterial, subject: string, replaced?: HostProperties): void {
        try {
            partsOf(graph, this.host);
        } catch (cause) {
            graph.dispose(false, false, true);
            throw new Error(`${subject}: ${(cause as Error).message}`, { cause });
        }
        this.dispose();
        this.surface = new HostedSurface(graph, this.host, replaced);
        graph.onDisposeObservable.addOnce(() => this.surface?.graph === graph && this.release());
        this.doNotSerialize = false;
        this._enable(true);
        graph.build();
    }

    /** Leaves the material as it was. */
    override dispose(forceDisposeTextures: boolean = false): void {
        const graph = this.surface?.graph;
        this.release();
        graph?.dispose(false, forceDisposeTextures, true);
    }

    override getClassName(): string {
        return "SurfacePlugin";
    }

    override isCompatible(): boolean {
        return true;
    }

    override isReadyForSubMesh(defines: MaterialDefines, _scene: Scene, _engine: unknown, subMesh: SubMesh): boolean {
        const surface = this.surface!;
        // A graph whose build failed has said why, and the material draws without it.
        return surface.isBuilt
            ? areBlocksReady(surface.graph, subMesh.getRenderingMesh(), defines as Defines)
            : !surface.graph.buildIsInProgress;
    }

    override prepareDefinesBeforeAttributes(defines: MaterialDefines): void {
        if (this.surface!.isBuilt) defineWhatGraphNeeds(defines, this.surface!.parts!, this.host);
    }

    override prepareDefines(defines: MaterialDefines, _scene: Scene, mesh: AbstractMesh): void {
        const surface = this.surface!;
        if (!surface.isBuilt && defines.SURFACE_PROGRAM) defines.markAllAsDirty();
        if (defines.isDirty) defines.SURFACE_PROGRAM = surface.isBuilt ? surface.programFor(mesh, defines) : 0;
    }

    override hardBindForSubMesh(_buffer: UniformBuffer, _scene: Scene, _engine: unknown, subMesh: SubMesh): void {
        const surface = this.surface!;
        const program = surface.bindsMeshes && surface.programs.get(subMesh.materialDefines!.SURFACE_PROGRAM);
        if (!program) return;
        program.shared?.attach(subMesh.effect!);
        if (!program.differsByMesh) return;
        program.binder.bindWorldMatrix(subMesh.effect!, subMesh.getEffectiveMesh());
        surface.build!.bindMesh(subMesh.effect!, subMesh.getRenderingMesh());
    }

    override bindForSubMesh(buffer: UniformBuffer, _scene: Scene, _engine: unknown, subMesh: SubMesh): void {
        const program = this.surface!.programs.get(subMesh.materialDefines!.SURFACE_PROGRAM);
        if (!program) return;
        const bind = (effect: Effect): void => program.binder.bindMaterial(effect, subMesh.getRenderingMesh());
        if (program.shared) program.shared.fill(subMesh.effect!, bind);
        else bind(subMesh.effect!);
        bindClearCoat(buffer, program.parts, this.host);
    }

    override hasTexture(texture: BaseTexture): boolean {
        return this.graph.hasTexture(texture);
    }

    override getActiveTextures(textures: BaseTexture[]): void {
        textures.push(...this.graph.getActiveTextures());
    }

    override serialize(): SavedPlugin {
        return {
            name: this.name,
            formatVersion: FORMAT_VERSION,
            graph: this.graph.serialize() as SavedGraph,
            replaced: this.surface!.replaced,
        };
    }

    override parse(saved: SavedPlugin, _scene: Scene, rootUrl: string): void {
        const subject = `Material ${JSON.stringify(this.host.name)}`;
        if (saved.formatVersion > FORMAT_VERSION) {
            throw new Error(
                `${subject}: its surface is in format ${saved.formatVersion}. Update babylonjs-surface-blocks to open it.`,
            );
        }
        this.take(parseGraph(saved.graph, this.host, subject, rootUrl), subject, saved.replaced);
    }

    /** A clone has been given the graph through `serialize` and `parse`. */
    override copyTo(): void {}

    private release(): void {
        if (!this.surface) return;
        this.surface.dispose();
        this.surface = this.attempt = this.stopSkipping = void this.stopSkipping?.();
        this.doNotSerialize = true;
        deactivate(this, this.host);
        this.host.resetDrawCache();
    }

    private prepareEffect(effect: MaterialPluginPrepareEffect): void {
        const program = this.surface?.programs.get(effect.defines.SURFACE_PROGRAM);
        const attempt: Attempt | undefined = (this.attempt = program && { isRefused: false });
        if (!program) return;
        this.stopSkipping ??= skipDrawingWhere(this.host, (made) => hasRefusedAny && !!attempts.get(made)?.isRefused);
        addToEffect(effect, program, this.graph, this.host, ({ message }) => {
            attempt!.isRefused = hasRefusedAny = true;
            if (!this.reported.has(message))
                Logger.Error(
                    `Material ${JSON.stringify(this.host.name)} is not drawn on ${JSON.stringify(effect.mesh.name)}: ${message}`,
                );
            this.reported.add(message);
        });
    }
}
