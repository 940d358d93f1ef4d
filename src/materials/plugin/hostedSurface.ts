/** One graph, living on one stock material. */
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { definesFor, shadersFor } from "../../babylon/hostedGraph.js";
import { beforeBuild, mirrorHost } from "../../babylon/materialHooks.js";
import { vertexStateOf } from "../../babylon/nodeMaterial.js";
import type { AbstractMesh, NodeMaterial } from "../../babylon/types.js";
import { Build } from "../../graph/emit/build.js";
import { FLAT_SHADED } from "../../graph/emit/meshValues.js";
import { HOSTED, setHost } from "../../graph/query/hosts.js";
import { type GraphParts, partsOf } from "./graphParts.js";
import { HOST_FRAME, leaveLightingToHost } from "./hostedBuild.js";
import { type HostedProgram, hostedProgram, SHARES_UNIFORMS } from "./hostedProgram.js";
import { type HostProperties, adjustBlending, propertiesFor } from "./hostSettings.js";
import { usesHostFrame } from "./socketExchanges.js";

/**
 * Each light takes one of the twelve uniform buffers that WebGPU promises, and the host takes four. One is left for
 * other plugins.
 */
const MOST_LIGHTS_BESIDE_BUFFER = 6;

const numbersByEngine = new WeakMap<object, Map<string, number>>();

/**
 * Babylon keeps effects by their defines alone, so each different program needs a number of its own there. Equal ones
 * share an effect.
 */
function numberOf({ vertex, fragment, parts }: HostedProgram, engine: object): number {
    const numbers = numbersByEngine.get(engine) ?? numbersByEngine.set(engine, new Map()).get(engine)!;
    const key = [
        vertex.text,
        fragment.text,
        ...parts.read,
        "",
        ...parts.changed,
        parts.end.colorsArePaint,
        parts.givesWorldNormal,
    ].join();
    if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
    return numbers.get(key)!;
}

export class HostedSurface {
    /** Both are of the last build that succeeded, and undefined before it. */
    parts?: GraphParts;
    build?: Build;
    isBuilt = false;
    /** Whether any of its programs has something to bind for each mesh. */
    bindsMeshes = false;
    /** The host's own values of the properties that the graph has set. */
    replaced: HostProperties = {};
    readonly programs = new Map<number, HostedProgram>();
    private readonly numbersByDefines = new Map<string, number>();
    private given: HostProperties = {};
    private undoBuild?: () => void;
    private blendingUndos: (() => void)[] = [];

    constructor(
        readonly graph: NodeMaterial,
        private readonly host: PBRMaterial,
        replaced?: HostProperties,
    ) {
        let building: GraphParts;
        if (replaced) [this.replaced, this.given] = [{ ...replaced }, propertiesFor(partsOf(graph, host))];
        // It lives and dies with its host. In the scene's list it would be saved twice, and look unused.
        host.getScene().removeMaterial(graph);
        setHost(graph, host);
        mirrorHost(graph, host);
        beforeBuild(graph, () => {
            try {
                building = partsOf(graph, host);
            } catch (fault) {
                // An edit is on its way somewhere. The host goes on as it was.
                const message = `Material ${JSON.stringify(host.name)}: ${(fault as Error).message}`;
                graph.onBuildErrorObservable.notifyObservers(message);
                Logger.Error(message);
                return false;
            }
            this.isBuilt = false;
            this.undoBuild?.();
            this.undoBuild = leaveLightingToHost(building, host);
            this.adjustHost(building);
            return true;
        });
        graph.onBuildObservable.add(() => this.takeBuild(building));
    }

    /** The number of the program for a mesh, which is made if it is new. */
    programFor(mesh: AbstractMesh, hostDefines: MaterialDefines): number {
        const { graph, parts } = this;
        const given = {
            [HOSTED]: true,
            [SHARES_UNIFORMS]: !!graph.shaderLanguage && this.host.maxSimultaneousLights <= MOST_LIGHTS_BESIDE_BUFFER,
            [FLAT_SHADED]: !hostDefines.NORMAL,
            [HOST_FRAME]: usesHostFrame(parts!, hostDefines),
        };
        const defines = definesFor(graph, mesh, given);
        const source = shadersFor(graph, mesh, defines, !!hostDefines.INSTANCES);
        const key = defines.toString();
        if (!this.numbersByDefines.has(key)) {
            const program = hostedProgram(graph, parts!, source, defines);
            const number = numberOf(program, mesh.getEngine());
            this.numbersByDefines.set(key, number);
            if (this.programs.has(number)) program.shared?.dispose();
            else this.programs.set(number, program);
            this.bindsMeshes ||= !!program.shared || program.differsByMesh;
        }
        return this.numbersByDefines.get(key)!;
    }

    /** Gives the host back its own settings, but for those that its owner has changed since. */
    dispose(): void {
        this.forgetPrograms();
        this.restoreProperties();
        this.restoreBlending();
    }

    private forgetPrograms(): void {
        for (const { shared } of this.programs.values()) shared?.dispose();
        this.programs.clear();
        this.numbersByDefines.clear();
    }

    private restoreProperties(): void {
        const { host, replaced, given } = this;
        for (const key of Object.keys(given) as (keyof HostProperties)[]) {
            if (host[key] === given[key] && key in replaced) Object.assign(host, { [key]: replaced[key] });
        }
        [this.replaced, this.given] = [{}, {}];
    }

    private restoreBlending(): void {
        for (const undo of this.blendingUndos.splice(0)) undo();
    }

    /** A build that asks for what the last one did leaves alone what the host's owner has set since. */
    private adjustHost(parts: GraphParts): void {
        const { host } = this;
        const wanted = propertiesFor(parts);
        if (JSON.stringify(wanted) !== JSON.stringify(this.given)) {
            this.restoreProperties();
            this.replaced = Object.fromEntries(
                Object.keys(wanted).map((key) => [key, host[key as keyof HostProperties]]),
            );
            Object.assign(host, (this.given = wanted));
        }
        this.restoreBlending();
        this.blendingUndos = adjustBlending(parts, host, this.replaced);
    }

    private takeBuild(parts: GraphParts): void {
        this.parts = parts;
        this.isBuilt = true;
        this.build = Build.of(vertexStateOf(this.graph));
        this.forgetPrograms();
        this.host.resetDrawCache();
    }
}
