/** What a widget is given of the setting that it edits. */
export interface Editing<T> {
    readonly value: T;
    /** Lasts through undo, which makes every node anew. It is not saved. */
    readonly memory: Record<string, unknown>;
    /**
     * Runs an edit of the value and shows it at once, with no step to undo. If it throws, the node says why and this
     * gives false.
     */
    preview(edit: () => unknown): boolean;
    /** The same, and makes one step to undo of all that has changed since the last. */
    commit(edit?: () => unknown): boolean;
}

/** The controls for one kind of setting, drawn on the node. */
export interface Widget {
    readonly elements: Element[];
    /** Brings the controls up to date with the value. */
    show(): void;
}
