import { Logger } from "@babylonjs/core/Misc/logger.js";
import { NodeMaterialModes } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialModes.js";
import { keepOverruledDefines, skipDrawingWhere, trackAbandonedEffects } from "../babylon/materialHooks.js";
import { shareDefineChecks } from "../babylon/sharedChecks.js";
import type { AbstractMesh, Defines, Effect } from "../babylon/types.js";
import type { Build } from "../graph/emit/build.js";
import { AddedCode, type Binder } from "./addedCode.js";
import { checkVertexBuffers, type FittedShaders, fitToDevice, inStockOrder, NOTHING } from "./budgets.js";
import { HOSTED } from "../graph/query/hosts.js";
import { OTHER_PASS } from "./passes.js";
import { STOCK_BLOCK_FIXES } from "./stockBlockFixes.js";

/** Something that a material does for the scene around it, in the shaders that need it and in no others. */
export interface SceneFeature {
    /** Runs for each mesh in each frame. */
    define?(defines: Defines, mesh: AbstractMesh): void;
    /** Runs before each compile, for defines that Babylon's blocks set without a word and that must be otherwise. */
    overrule?(defines: Defines): void;
    /** Runs once for each set of defines. */
    write?(code: AddedCode): void;
}

/** Features write in this order, since each may read what those before it have made. */
export enum Phase {
    Surface,
    Color,
    Targets,
}

interface Program extends FittedShaders {
    readonly binders: readonly Binder[];
}

const addMissing = (list: string[], names: readonly string[]): unknown =>
    list.push(...names.filter((name) => !list.includes(name)));

/**
 * The shaders of one build of a material: one pair for each set of defines, with the scene's features added and fitted
 * to the device.
 */
export class Programs {
    private readonly phases: SceneFeature[][] = [[STOCK_BLOCK_FIXES], [], []];
    private features: SceneFeature[] = [];
    private readonly byDefines = new Map<string, Program | Error>();
    /** Null for an effect that stands in for one that was refused. */
    private readonly byEffect = new WeakMap<Effect, Program | null>();
    private readonly reported = new Set<string>();
    private readonly overruled: ReturnType<typeof keepOverruledDefines>;
    private latest: Program | null = null;

    /** None for a material that draws no meshes. */
    static of(build: Build): Programs | undefined {
        return build.material.mode === NodeMaterialModes.Material
            ? build.once(Programs, () => new Programs(build))
            : undefined;
    }

    private constructor(private readonly build: Build) {
        const { material } = build;
        this.features = this.phases.flat();
        build.onDefines((defines, _material, mesh) => {
            for (let i = 0; mesh && !defines[HOSTED] && i < this.features.length; i++)
                this.features[i].define?.(defines, mesh);
        });
        build.onCode((defines, mesh) => mesh && !defines[HOSTED] && this.prepare(defines, mesh));
        build.listen(material.onEffectCreatedObservable, ({ effect }) => this.byEffect.set(effect, this.latest));
        build.onBindMesh((effect, mesh) => {
            const binders = this.byEffect.get(effect)?.binders;
            for (let i = 0; binders && i < binders.length; i++) binders[i](effect, mesh);
        });
        const undos = [
            // Whether a mesh is left to another pass's own shader is not marked when it changes.
            shareDefineChecks(material, (defines) => !defines[OTHER_PASS]),
            skipDrawingWhere(material, (effect) => this.reported.size > 0 && this.byEffect.get(effect) === null),
        ];
        build.onEnd(() => undos.reverse().forEach((undo) => undo()));
        this.overruled = keepOverruledDefines(material);
        build.onEnd(this.overruled.undo);
        build.onEnd(trackAbandonedEffects(material));
    }

    add(phase: Phase, ...features: SceneFeature[]): void {
        this.phases[phase].push(...features);
        this.features = this.phases.flat();
    }

    private prepare(defines: Defines, mesh: AbstractMesh): void {
        const { vertex, fragment, language } = this.build;
        const before = { ...defines } as Defines;
        for (const feature of this.features) feature.overrule?.(defines);
        this.overruled.note(before, defines);
        // Babylon's helpers set some defines without listing them.
        defines.rebuild();
        const key = defines.toString();
        if (!this.byDefines.has(key)) this.byDefines.set(key, this.compose(defines));
        const made = this.byDefines.get(key)!;
        const program = made instanceof Error ? made : (checkVertexBuffers(made.attributes, mesh) ?? made);

        this.latest = program instanceof Error ? this.refuse(program, mesh) : program;
        ({ vertex: vertex.compilationString, fragment: fragment.compilationString } = this.latest ?? NOTHING[language]);
        if (!this.latest) return;
        // Earlier effects keep the old list.
        vertex.attributes = inStockOrder([...new Set([...vertex.attributes, ...this.latest.attributes])]);
        addMissing(vertex.uniforms, this.latest.uniforms);
        addMissing(vertex.samplers, this.latest.textures);
    }

    private compose(defines: Defines): Program | Error {
        const { build } = this;
        try {
            const code = new AddedCode(build, defines, {
                vertex: build.vertex.compilationString,
                fragment: build.fragment.compilationString,
            });
            for (const feature of this.features) feature.write?.(code);
            return { ...fitToDevice(code.finish(), build.material, defines), binders: code.binders };
        } catch (fault) {
            // A throw would stop the whole frame.
            return fault as Error;
        }
    }

    private refuse({ message }: Error, mesh: AbstractMesh): null {
        if (!this.reported.has(message))
            Logger.Error(
                `Material ${JSON.stringify(this.build.material.name)} is not drawn on ${JSON.stringify(mesh.name)}: ${message}`,
            );
        this.reported.add(message);
        return null;
    }
}
