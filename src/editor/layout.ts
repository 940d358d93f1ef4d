/**
 * The editor's own layout ignores the order of ports, which tangles a node with fifteen inputs, and opens on a corner
 * of the graph.
 */
import type { Block } from "../babylon/types.js";
import { DeclaredBlock } from "../graph/define/declaredBlock.js";
import { feedsOf, upstream } from "../graph/query/links.js";
import { addFrame, aroundLayout, type Canvas, type Editor, type GraphNode } from "../babylon/editor.js";
import { plumbingOf } from "./plumbingFrames.js";

const [COLUMN_GAP, ROW_GAP, BORDER] = [160, 40, 30];
const FOLDED_WIDTH = 200;
const FRAME_COLOR = [0.27, 0.27, 0.3];

type Corner = readonly [x: number, y: number];

interface Wish {
    readonly node: GraphNode;
    readonly y: number;
}

/** Each node stands one column before its first reader. The outputs' column comes first. */
function columnsOf(nodes: GraphNode[]): GraphNode[][] {
    const depths = new Map<Block, number>();
    const sourcesFirst = new Set(nodes.flatMap(({ content }) => upstream(content.data)));
    for (const block of [...sourcesFirst].reverse()) {
        for (const { ownerBlock } of feedsOf(block))
            depths.set(ownerBlock, Math.max(depths.get(ownerBlock) ?? 0, (depths.get(block) ?? 0) + 1));
    }
    const columns: GraphNode[][] = [];
    for (const node of nodes) (columns[depths.get(node.content.data) ?? 0] ??= []).push(node);
    return columns;
}

/** Stacks nodes as near their wishes as they fit: those that would overlap move as one run, about their mean. */
function stack(wishes: Wish[]): void {
    const runs: { nodes: GraphNode[]; top: number; height: number }[] = [];
    for (const { node, y } of wishes.toSorted((a, b) => a.y - b.y)) {
        let run = { nodes: [node], top: y - node.height / 2, height: node.height + ROW_GAP };
        for (let above = runs.at(-1); above && above.top + above.height > run.top; above = runs.at(-1)) {
            const nodes = [...above.nodes, ...run.nodes];
            const top = (above.top * above.nodes.length + (run.top - above.height) * run.nodes.length) / nodes.length;
            run = { nodes, top, height: above.height + run.height };
            runs.pop();
        }
        runs.push(run);
    }
    for (const { nodes, top } of runs) nodes.reduce((y, node) => (node.y = y) + node.height + ROW_GAP, top);
}

/** Places some nodes with their top left corner near a point. */
function arrange(nodes: GraphNode[], x: number, y: number): void {
    const nodeOf = new Map(nodes.map((node) => [node.content.data, node]));
    const wishOf = (node: GraphNode): Wish => {
        const heights = node.content.data.outputs.flatMap(({ endpoints }) =>
            endpoints.flatMap((input) => {
                const [reader, { inputs }] = [nodeOf.get(input.ownerBlock), input.ownerBlock];
                return reader ? reader.y + (reader.height * (inputs.indexOf(input) + 0.5)) / inputs.length : [];
            }),
        );
        return { node, y: heights.reduce((sum, y) => sum + y, 0) / (heights.length || 1) };
    };
    let right = 0;
    columnsOf(nodes).forEach((column) => {
        for (const node of column) node.x = right - node.width;
        stack(column.map(wishOf));
        right -= Math.max(...column.map(({ width }) => width)) + COLUMN_GAP;
    });
    // The editor takes a node at (0, 0) for one that has no place yet.
    const [left, top] = [Math.min(...nodes.map((node) => node.x)), Math.min(...nodes.map((node) => node.y))];
    for (const node of nodes) Object.assign(node, { x: node.x - left + x + ROW_GAP, y: node.y - top + y + ROW_GAP });
}

const cornerOf = (nodes: GraphNode[]): Corner => [
    Math.max(...nodes.map((node) => node.x + node.width)),
    Math.max(...nodes.map((node) => node.y + node.height)),
];

/** Lays the user's blocks out between two folded frames, and gives the far corner of what can be seen. */
function arrangeAndFold(editor: Editor): Corner {
    const { nodes } = editor.canvas;
    const frames = plumbingOf(nodes.map(({ content }) => content.data));
    const shown = nodes.filter(({ content }) => !frames?.some(({ blocks }) => blocks.has(content.data)));
    arrange(shown, frames ? FOLDED_WIDTH + COLUMN_GAP : 0, 0);
    const [right, bottom] = cornerOf(shown);
    frames?.forEach(({ name, comments, blocks }, i) => {
        const [x, y] = [i ? right + COLUMN_GAP : ROW_GAP, ROW_GAP];
        const inside = nodes.filter(({ content }) => blocks.has(content.data));
        if (!inside.length) return;
        arrange(inside, x, y + ROW_GAP);
        const [width, height] = cornerOf(inside).map((far, axis) => far + ROW_GAP - [x, y][axis]);
        const ids = inside.map(({ content }) => content.data.uniqueId);
        addFrame(editor, { name, comments, x, y, width, height, color: FRAME_COLOR, isCollapsed: true, blocks: ids });
    });
    return [frames ? right + COLUMN_GAP + FOLDED_WIDTH : right, bottom];
}

function fitInView(canvas: Canvas, [width, height]: Corner): void {
    const { hostCanvas } = canvas;
    const zoom = Math.min(1, (hostCanvas.clientWidth - BORDER) / width, (hostCanvas.clientHeight - BORDER) / height);
    // A hidden editor has no size.
    if (zoom > 0)
        Object.assign(canvas, {
            zoom,
            x: (hostCanvas.clientWidth - BORDER - zoom * width) / 2,
            y: (hostCanvas.clientHeight - BORDER - zoom * height) / 2,
        });
}

/** The editor sizes its panes after it has loaded the graph, so the view follows them until the user takes over. */
function keepInViewUntilTouched({ state, canvas }: Editor, corner: Corner): void {
    // A pop-up draws while the window that opened it is hidden.
    const resizing = new state.hostElement.ownerDocument.defaultView!.ResizeObserver(() => {
        fitInView(canvas, corner);
        // The view is part of what undo restores.
        state.onClearUndoStack.notifyObservers();
    });
    resizing.observe(canvas.hostCanvas);
    for (const type of ["pointerdown", "wheel", "keydown", "drop"]) {
        state.hostElement.ownerDocument.addEventListener(type, () => resizing.disconnect(), {
            capture: true,
            once: true,
        });
    }
}

/** Lays out graphs that hold our blocks, when they have no saved places or the user asks to reorganise. */
export function layOutTidily(editor: Editor): void {
    const { canvas } = editor;
    let isOpening = true;
    queueMicrotask(() => (isOpening = false));
    aroundLayout(canvas, (distribute) => {
        if (canvas.frames.length || !canvas.nodes.some(({ content }) => content.data instanceof DeclaredBlock))
            return distribute();
        const corner = arrangeAndFold(editor);
        fitInView(canvas, corner);
        if (isOpening) keepInViewUntilTouched(editor, corner);
    });
}
