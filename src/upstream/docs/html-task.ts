import { type Content, type HtmlPage, readHtml } from '../../formats/markup/content.js';
import type { Task } from '../source/task.js';

export const HTML_PAGE: Task<HtmlPage, Content> = { name: 'html-page', isPage: true, run: readHtml };
