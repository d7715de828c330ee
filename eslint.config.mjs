import js from '@eslint/js';
import { configs as lit } from 'eslint-plugin-lit';
import { configs as wc } from 'eslint-plugin-wc';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { layersRule } from './scripts/tooling/layers.mjs';

export default defineConfig(
  { ignores: ['dist/', 'storybook-static/', '.cache/', 'test/fixtures/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  { files: ['test/**/*.js'], languageOptions: { globals: globals.mocha } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommended],
    plugins: { project: { rules: { layers: layersRule } } },
    rules: {
      'project/layers': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-this-alias': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ObjectExpression > Property[kind!="init"]',
          message: "V8 keeps an object's accessor in its hidden class, with all that it closes over. Use a class.",
        },
      ],
    },
  },
  { files: ['elements/**/*.ts'], extends: [lit['flat/recommended'], wc['flat/recommended']] },
);
