import '../elements/index.ts';
import { withTagControls } from './controls.js';
import { tellPanels } from './panel-source.js';
import './preview.css';

export default {
  argTypesEnhancers: [withTagControls],
  afterEach: tellPanels,
  parameters: {
    layout: 'fullscreen',
    controls: { expanded: true, disableSaveFromUI: true },
    options: {
      storySort: {
        order: [
          'Scene',
          'Product page',
          'Sky and finish',
          'Shapes',
          'Surfaces',
          'Materials',
          'Carving',
          'Model parts',
          'Animation',
          'Bounced light',
          'Bounced light in a town',
          'Reference view',
          'Distance',
          'Audio',
          'Parts of a sound',
          'Sound events',
          'Buses',
          'Crickets',
          'Acoustics',
          'Echoes',
          'Rooms',
          'Resource bar',
          'Arena',
          'Inspector',
          'Your own tags',
          'three.js',
        ],
      },
    },
  },
};
