import '../elements/index.ts';
import './preview.css';

export default {
  parameters: {
    layout: 'fullscreen',
    options: {
      storySort: {
        order: [
          'Scene',
          'Shapes',
          'Carving',
          'Model parts',
          'Audio',
          'Acoustics',
          'Rooms',
          'Sound events',
          'Buses',
          'Crickets',
          'Animation',
          'Resource bar',
          'Arena',
        ],
      },
    },
  },
};
