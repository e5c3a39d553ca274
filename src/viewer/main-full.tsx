import { ContentView } from '../components/EvidenceList.tsx';
import { FullApp } from './FullApp.tsx';
import { RichContent } from './rich/RichContent.tsx';
import { start } from './start.tsx';

start((props) => (
  <ContentView.Provider value={RichContent}>
    <FullApp {...props} />
  </ContentView.Provider>
));
