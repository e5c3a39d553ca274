import { load } from '../../src/load/load.ts';
import { folderWith } from './files.ts';

export const reportOf = async (paths, options = {}) => (await load([paths].flat(), options)).report;

export const reportOfFiles = (files, options = {}) => reportOf(folderWith(files), options);
