/** Every private part of the Node Material Editor that this package relies on, and how to find it. */
import type { Observable } from "@babylonjs/core/Misc/observable.pure.js";
import { nameUsedBy, privateMember } from "./checked.js";
import { override, watch, wrap } from "./patch.js";
import type { Block, NodeMaterial, Port } from "./types.js";

export const TESTED_VERSION = "9.33.1";

/** The `NodeEditor` class of `@babylonjs/node-editor`. */
export interface NodeEditorClass {
    Show(options: never): void;
}

export interface NodeData {
    readonly data: Block;
}

interface NodePort {
    readonly portData: { readonly data: Port };
    readonly container: HTMLElement;
}

export interface GraphNode {
    readonly content: NodeData;
    readonly inputPorts: NodePort[];
    readonly outputPorts: NodePort[];
    readonly links: { readonly nodeB?: GraphNode }[];
    readonly enclosingFrameId: number;
    readonly width: number;
    readonly height: number;
    x: number;
    y: number;
    refresh(): void;
}

export interface Canvas {
    readonly nodes: GraphNode[];
    readonly frames: unknown[];
    readonly hostCanvas: HTMLElement;
    x: number;
    y: number;
    zoom: number;
    appendNode(content: NodeData): GraphNode;
    drop(node: GraphNode, x: number, y: number, offsetX: number, offsetY: number): void;
    distributeGraph(): void;
    addFrame(frame: SavedFrame): void;
}

/** A frame as a file has it. */
export interface SavedFrame {
    readonly name: string;
    readonly comments: string;
    readonly x: number;
    readonly y: number;
    readonly width: number;
    readonly height: number;
    readonly color: readonly number[];
    readonly isCollapsed: boolean;
    readonly blocks: readonly number[];
}

export interface History {
    _applyJSONDiff(before: unknown, difference: unknown): unknown;
}

export interface EditorState {
    readonly nodeMaterial: NodeMaterial;
    readonly hostElement: HTMLElement;
    readonly onLogRequiredObservable?: Observable<{ message: string; isError: boolean; time: Date }>;
    readonly onClearUndoStack: Observable<void>;
    readonly onPreviewUpdatedObservable: Observable<NodeMaterial>;
    readonly stateManager: {
        historyStack?: History;
        readonly onSelectionChangedObservable: Observable<null>;
        getEditorDataMap(): Record<number, number>;
        readonly onRebuildRequiredObservable: Observable<void>;
        readonly onUpdateRequiredObservable: Observable<Block | null>;
        createDefaultInputData(state: EditorState, port: { data: Port }, canvas: Canvas): { data: NodeData } | null;
    };
}

export interface GraphEditor {
    readonly _graphCanvas: Canvas;
    buildMaterial(): void;
    /** Gives the block's node, which it makes if need be, and draws the wires into it. */
    appendBlock(block: Block): GraphNode;
    emitNewBlock(type: string, x: number, y: number): GraphNode | undefined;
}

/** A React element: a section of the palette, or a line in one. */
export interface PaletteItem {
    readonly key: string;
    readonly props: { readonly title?: string; readonly children?: PaletteItem[] };
}

export interface Palette {
    renderOriginal(sections: PaletteItem[]): unknown;
    renderFluent(sections: PaletteItem[]): unknown;
    forceUpdate(): void;
}

export interface Editor {
    readonly state: EditorState;
    readonly graph: GraphEditor;
    readonly canvas: Canvas;
    readonly palette: Palette;
    readonly history: History;
}

interface Fiber {
    readonly return?: Fiber;
    readonly child?: Fiber;
    readonly sibling?: Fiber;
    readonly stateNode?: object;
}

/** The React components of the tree that drew an element. */
function componentsAround(element: Element | null): object[] {
    let root = Object.entries(element ?? {}).find(([key]) => key.startsWith("__reactFiber"))?.[1] as Fiber | undefined;
    while (root?.return) root = root.return;
    const fibers = root ? [root] : [];
    for (const { child, sibling } of fibers) fibers.push(...[child, sibling].filter((fiber) => !!fiber));
    return fibers.flatMap(({ stateNode }) => stateNode ?? []);
}

function having<T>(candidates: unknown[], ...members: (keyof T & string)[]): T {
    const found = candidates.find(
        (candidate) => candidate && members.every((member) => (candidate as T)[member] !== undefined),
    );
    if (!found) throw new Error(`nothing in it has ${members.join(", ")}`);
    return found as T;
}

/** Throws, before anything has been changed, if a part is missing. */
export function findEditor(state: EditorState): Editor {
    const components = componentsAround(state.hostElement.lastElementChild);
    const graph = having<GraphEditor>(components, "emitNewBlock", "appendBlock", "buildMaterial");
    having<EditorState["stateManager"]>(
        [state.stateManager],
        "onRebuildRequiredObservable",
        "onUpdateRequiredObservable",
        "createDefaultInputData",
    );
    return {
        state: having<EditorState>([state], "nodeMaterial", "onClearUndoStack", "onPreviewUpdatedObservable"),
        graph,
        canvas: having<Canvas>(
            [graph._graphCanvas],
            "nodes",
            "frames",
            "hostCanvas",
            "appendNode",
            "drop",
            "distributeGraph",
            "addFrame",
        ),
        palette: having<Palette>(components, "renderOriginal", "renderFluent", "loadCustomBlock" as keyof Palette),
        history: having<History>([state.stateManager.historyStack], "_applyJSONDiff"),
    };
}

export const currentStateOf = (nodeEditor: object): EditorState | undefined =>
    (nodeEditor as { _CurrentState?: EditorState })._CurrentState;

export const contentOf = (node: GraphNode): HTMLElement => privateMember(node, "_content");

/** The editor writes a name and comments as HTML, the first time before it hands over the node. */
export function appendWithPlainText(append: (content: NodeData) => GraphNode, content: NodeData): GraphNode {
    const undos = ["name", "comments"].map((key) => override(content, key, { value: "" }));
    const node = append(content);
    for (const undo of undos) undo();
    for (const element of [
        privateMember<HTMLElement>(node, "_header"),
        privateMember<HTMLElement>(node, "_comments"),
    ]) {
        override(element, "innerHTML", { set: (text: string) => (element.textContent = text) });
    }
    return node;
}

/** Lists more entries, by their tooltips, beside the user's custom blocks. The search box finds them too. */
export function addCustomEntries(palette: Palette, tooltips: Record<string, string>): void {
    const name = nameUsedBy(palette.constructor, "_customBlockList");
    let usersOwn = (palette as unknown as Record<string, object | undefined>)[name];
    override(palette, name, { get: () => ({ ...usersOwn, ...tooltips }), set: (list: object) => (usersOwn = list) });
}

/** Undo turns a list into {} where a number has replaced it, as an angle may a wave's direction. */
export function workAroundUndo({ history }: Editor): void {
    wrap(history, "_applyJSONDiff", (apply, now, difference) =>
        difference !== undefined && typeof now !== "object" ? difference : apply(now, difference),
    );
}

type Around<Method extends (...args: never[]) => unknown> = (
    original: Method,
    ...args: Parameters<Method>
) => ReturnType<Method>;

/** Each of these runs a function in place of one of the editor's methods, and hands it the original. */
export const aroundOpening = (nodeEditor: NodeEditorClass, around: Around<NodeEditorClass["Show"]>): unknown =>
    wrap(nodeEditor, "Show", around);
export const aroundNewBlock = (graph: GraphEditor, around: Around<GraphEditor["emitNewBlock"]>): unknown =>
    wrap(graph, "emitNewBlock", around);
export const aroundBuild = (graph: GraphEditor, around: Around<GraphEditor["buildMaterial"]>): unknown =>
    wrap(graph, "buildMaterial", around);
export const aroundNewNode = (canvas: Canvas, around: Around<Canvas["appendNode"]>): unknown =>
    wrap(canvas, "appendNode", around);
export const aroundLayout = (canvas: Canvas, around: Around<Canvas["distributeGraph"]>): unknown =>
    wrap(canvas, "distributeGraph", around);
export const aroundRefresh = (node: GraphNode, around: Around<GraphNode["refresh"]>): unknown =>
    wrap(node, "refresh", around);

export function aroundNewValue(
    { stateManager }: EditorState,
    around: Around<EditorState["stateManager"]["createDefaultInputData"]>,
): void {
    wrap(stateManager, "createDefaultInputData", around);
}

export function aroundPaletteDrawing(palette: Palette, around: Around<Palette["renderOriginal"]>): void {
    for (const method of ["renderOriginal", "renderFluent"] as const) wrap(palette, method, around);
}

/** The editor makes its history once it is drawn, just before it loads the graph. */
export const whenHistoryIsMade = (state: EditorState, callback: () => void): void =>
    watch(state.stateManager, "historyStack", callback);

/** The editor announces itself on a global, as a module too, and makes that global if there is none. */
export function whenEditorLoads(callback: (nodeEditor: NodeEditorClass) => void): void {
    watch(((globalThis as { BABYLON?: { NodeEditor?: NodeEditorClass } }).BABYLON ??= {}), "NodeEditor", callback);
}

/** The editor adds a frame only as it loads a file, whose ids it maps to the blocks' own. */
export function addFrame({ canvas, state: { stateManager } }: Editor, frame: SavedFrame): void {
    const undo = wrap(stateManager, "getEditorDataMap", () => Object.fromEntries(frame.blocks.map((id) => [id, id])));
    canvas.addFrame(frame);
    undo();
    stateManager.onSelectionChangedObservable.notifyObservers(null);
}
