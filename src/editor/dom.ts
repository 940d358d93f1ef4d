/** Small builders for the controls on nodes. Text only ever goes in as text. */
type Child = Node | string;
type Attributes = Record<string, string | number>;

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
}

export function html<T extends keyof HTMLElementTagNameMap>(
    tag: T,
    attributes: Attributes = {},
    ...children: Child[]
): HTMLElementTagNameMap[T] {
    return filled(document.createElement(tag), attributes, children);
}

export function svg<T extends keyof SVGElementTagNameMap>(
    tag: T,
    attributes: Attributes = {},
    ...children: Child[]
): SVGElementTagNameMap[T] {
    return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const row = (...children: Child[]): HTMLElement => html("div", { class: "row" }, ...children);

export const labelled = (label: string, control: Node): HTMLElement =>
    html("label", {}, html("span", {}, label), control);

export function button(label: string, title: string, onClick: () => void): HTMLButtonElement {
    return Object.assign(html("button", { type: "button", title }, label), { onclick: onClick });
}

/** Shows what `read` gives. With `clear`, the number is optional and the field may be emptied. */
export class NumberField {
    readonly element: HTMLInputElement;

    constructor(
        title: string,
        private readonly read: () => number | undefined,
        write: (value: number) => void,
        clear?: () => void,
    ) {
        const element = (this.element = html("input", {
            type: "number",
            step: "any",
            title,
            placeholder: clear ? "auto" : "",
        }));
        element.onchange = () =>
            clear && element.value === "" && !element.validity.badInput ? clear() : write(element.valueAsNumber);
        element.onkeydown = (event) => {
            // The editor would take Backspace to mean the selected node.
            event.stopPropagation();
            if (event.key === "Enter") element.blur();
        };
        this.show();
    }

    show(): void {
        const value = this.read();
        this.element.value = value === undefined ? "" : String(Number(value.toPrecision(4)));
    }
}
