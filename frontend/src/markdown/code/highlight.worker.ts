import { serve } from "../lazyWorker";
import { tokenize } from "./tokenize";

serve(tokenize);
