import type { Block } from "../babylon/types.js";
import { registeredBlocks } from "../register.js";
import {
    aroundNewBlock,
    aroundPaletteDrawing,
    addCustomEntries,
    type Editor,
    type PaletteItem,
} from "../babylon/editor.js";

const SECTION = "Surface Blocks";
/** Where the pointer holds a dropped node, as for stock blocks. */
const GRIP = [100, 20] as const;

/** Moves our lines from among the user's custom blocks, where they could be deleted, to a section of their own. */
function withOwnSection(
    sections: PaletteItem[],
    tooltips: Record<string, string>,
    plainLine?: PaletteItem,
): PaletteItem[] {
    const isOurs = ({ key }: PaletteItem): boolean => Object.hasOwn(tooltips, key);
    const withProps = (item: PaletteItem, props: object, key = item.key): PaletteItem => ({
        ...item,
        key,
        props: { ...item.props, ...props },
    });
    return sections.flatMap((section) => {
        const lines = section.props.children ?? [];
        const ours = lines
            .filter(isOurs)
            .map(({ key }) => withProps(plainLine!, { data: key, tooltip: tooltips[key] }, key));
        if (!ours.length) return section;
        return [
            withProps(section, { children: lines.filter((line) => !isOurs(line)) }),
            withProps(section, { title: SECTION, children: ours }, SECTION),
        ];
    });
}

/** Lists every block in the palette and the search box. Nothing is stored, so other pages of the site see no trace. */
export function addToPalette({ state, graph, canvas, palette }: Editor): void {
    const classes = registeredBlocks();
    const tooltips = Object.fromEntries([...classes].map(([name, { declaration }]) => [name, declaration.summary]));

    addCustomEntries(palette, tooltips);

    // Any stock line serves as a pattern. It is kept, since a filter may leave none.
    let plainLine: PaletteItem | undefined;
    aroundPaletteDrawing(palette, (render, sections) => {
        plainLine ??= sections.at(-1)?.props.children?.[0];
        return render(withOwnSection(sections, tooltips, plainLine));
    });
    palette.forceUpdate();

    const isUnframed = (block: Block): boolean =>
        !canvas.nodes.some((node) => node.content.data === block && node.enclosingFrameId >= 0);
    aroundNewBlock(graph, (emitStock, name, x, y) => {
        const type = classes.get(name);
        if (!type) return emitStock(name, x, y);
        const block = new type();
        block.autoConfigure(state.nodeMaterial, isUnframed);
        const node = graph.appendBlock(block);
        canvas.drop(node, x, y, ...GRIP);
        return node;
    });
}
