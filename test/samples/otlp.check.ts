// The AI SDK's own exports, in both encodings. SAMPLES names their folder.
import { checkFacts, samplesIn } from './facts.ts';

checkFacts(samplesIn('recorded').filter(({ name }) => name.startsWith('ai-sdk-otlp')));
