import { Element } from 'domhandler';
import { isElement, outermost, parentOf } from './elements.js';

const TABS = /(?:^|[\s_-])tab(?:s|bed|pane|panel|item)?(?:$|[\s_-])/i;

export function isTabs({ attribs }: Element): boolean {
  return (attribs.class ?? attribs.role) !== undefined && TABS.test(`${attribs.class} ${attribs.role}`);
}

/** The content of one tab, where the page says so. Its label stands elsewhere. */
export function isPanel({ attribs }: Element): boolean {
  return attribs.role === 'tabpanel' || attribs.class === 'tabbed-block';
}

/** Whether a hidden element is one that a click shows, as a tab or a folded part is. */
export function mayBeShown(element: Element): boolean {
  const parent = parentOf(element);
  const { 'aria-labelledby': control, class: classes = '' } = element.attribs;
  if (control !== undefined || /collaps|accordion/i.test(classes)) return true;
  return element.name !== 'span' && (isTabs(element) || (parent !== undefined && isTabs(parent)));
}

/** Moves each label from the row above the tabs into its own panel, where a source has it. */
export function labelPanels(tabs: Element): void {
  const isRow = ({ attribs }: Element): boolean => attribs.role === 'tablist' || attribs.class === 'tabbed-labels';
  const row = tabs.children.filter(isElement).find(isRow);
  if (!row) return;
  const labels = row.children.filter(isElement);
  const panels = outermost(tabs, isPanel);
  if (labels.length !== panels.length) return;
  for (const [index, panel] of panels.entries()) panel.children.unshift(new Element('p', {}, labels[index]?.children));
  row.children = [];
}
