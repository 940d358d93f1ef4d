import type { Observable } from "@babylonjs/core/Misc/observable.pure.js";
import { isInFrame } from "../../babylon/frames.js";
import { fragmentStateOf, vertexStateOf } from "../../babylon/nodeMaterial.js";
import type { AbstractMesh, Block, BuildState, Defines, Effect, NodeMaterial, Scene } from "../../babylon/types.js";
import { applyWorkarounds, type BuildHooks } from "../../babylon/workarounds.js";
import type { Language } from "../../shader/printer.js";

const builds = new WeakMap<object, Build>();
const latest = new WeakMap<NodeMaterial, Build>();

/** Babylon keeps lists of blocks to call back, and calls one method of each. */
type Hooks = Record<
    "bindableBlocks" | "blockingBlocks" | "blocksWithDefines" | "repeatableContentBlocks" | "blocksWithFallbacks",
    Partial<Block>[]
>;

/** One build of one material: what our blocks share in it, and the hooks that last until the next one. */
export class Build implements BuildHooks {
    readonly material: NodeMaterial;
    readonly scene: Scene;
    readonly language: Language;
    readonly vertex: BuildState;
    readonly fragment: BuildState;
    /** The name of the block whose code is being written. Variables are named after its first word, for a debugger. */
    printing = "";
    private readonly hooks: Hooks;
    private readonly made = new Map<unknown, unknown>();
    private readonly watches: { read: () => unknown; built: unknown }[] = [];
    private readonly cleanUps: (() => void)[] = [];
    private readonly meshBinders: ((effect: Effect, mesh: AbstractMesh) => void)[] = [];
    private names = 0;

    static of({ sharedData }: BuildState): Build {
        return builds.get(sharedData) ?? new Build(sharedData);
    }

    private constructor(shared: BuildState["sharedData"]) {
        const material = shared.nodeMaterial;
        this.hooks = shared;
        this.material = material;
        this.scene = shared.scene;
        this.language = material.shaderLanguage ? "wgsl" : "glsl";
        this.vertex = vertexStateOf(material);
        this.fragment = fragmentStateOf(material);

        latest.get(material)?.end();
        latest.set(material, this);
        builds.set(shared, this);
        this.listen(material.onDisposeObservable, () => this.end());
        this.listen(material.onBuildObservable, () => vertexStateOf(material) !== this.vertex && this.end());
        this.listen(material.onBindObservable, (mesh) => this.bindMesh(material.getEffect(), mesh));
        this.watchValues();
        applyWorkarounds(this);
    }

    /** The one thing of this key in this build. */
    once<T>(key: unknown, create: (build: Build) => T): T {
        if (!this.made.has(key)) this.made.set(key, create(this));
        return this.made.get(key) as T;
    }

    /** Babylon strips the digits from a prefix and puts its own last, so no name of its making looks like these. */
    freshName(): string {
        return `s${this.names++}_${/[a-z]{0,16}/i.exec(this.printing)}`;
    }

    /** Gives the value now, and builds the material again once it differs. */
    dependOn<T>(read: () => T): T {
        const built = read();
        this.watches.push({ read, built });
        return built;
    }

    listen<T>(observable: Observable<T>, callback: (event: T) => unknown): void {
        const observer = observable.add(callback);
        this.onEnd(() => observer.remove());
    }

    /** Runs when the material is built again or disposed. */
    onEnd(cleanUp: () => void): void {
        this.cleanUps.push(cleanUp);
    }

    onBind(bind: (effect: Effect) => void): void {
        this.hooks.bindableBlocks.push({ bind });
    }

    /** Runs for each mesh that is drawn, with a frozen material too. */
    onBindMesh(bind: (effect: Effect, mesh: AbstractMesh) => void): void {
        this.meshBinders.push(bind);
    }

    bindMesh(effect: Effect, mesh: AbstractMesh): void {
        for (let i = 0; i < this.meshBinders.length; i++) this.meshBinders[i](effect, mesh);
    }

    onReadyCheck(isReady: (mesh: AbstractMesh, material: NodeMaterial, defines: Defines) => boolean): void {
        this.hooks.blockingBlocks.push({ isReady });
    }

    onDefines(
        prepareDefines: (defines: Defines, material: NodeMaterial, mesh?: AbstractMesh, useInstances?: boolean) => void,
    ): void {
        this.hooks.blocksWithDefines.push({ prepareDefines, initializeDefines: () => undefined });
    }

    /**
     * Runs before each compile, once Babylon's blocks have had their turn. The states' `compilationString`s may be
     * edited for these defines.
     */
    onCode(edit: (defines: Defines, mesh?: AbstractMesh) => void): void {
        let current: Defines;
        this.hooks.repeatableContentBlocks.push({
            replaceRepeatableContent: (_state, defines) => void (current = defines),
        });
        this.hooks.blocksWithFallbacks.push({ provideFallbacks: (_fallbacks, mesh) => edit(current, mesh) });
    }

    /**
     * Only what is drawn or waited for is checked. A material draws nothing while it builds, which takes Babylon a
     * moment, so it builds between frames.
     */
    private watchValues(): void {
        const { scene } = this;
        let checkedFrame = -1;
        isInFrame(scene);
        this.onBind(() => {
            if (checkedFrame !== scene.getFrameId()) this.rebuildIfStale();
            checkedFrame = scene.getFrameId();
        });
        // A stale shader may draw one more frame, but stale code may not compile with new defines.
        this.onReadyCheck(
            (_mesh, _material, defines) => (isInFrame(scene) && !defines.isDirty) || !this.rebuildIfStale(),
        );
    }

    private rebuildIfStale(): boolean {
        const isStale = this.watches.some(({ read, built }) => read() !== built);
        if (isStale)
            queueMicrotask(
                () => this.material.buildIsInProgress || (this.watches.splice(0).length && this.material.build()),
            );
        return isStale;
    }

    private end(): void {
        this.watches.length = 0;
        for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
    }
}
