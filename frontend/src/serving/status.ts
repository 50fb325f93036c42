import { api } from "../api/api";
import { useLoaded } from "../ui/useLoaded";

const loadStatus = () => api.Serving.Status();
const loadAddress = () => api.Serving.Address();
const loadMine = () => api.SignIns.Mine();
const loadEveryones = () => Promise.all([api.Accounts.List(), api.SignIns.List()]);

export const useServingStatus = () => useLoaded(loadStatus, "serving");
export const useAddress = () => useLoaded(loadAddress, "serving");
export const useMySignIns = () => useLoaded(loadMine, "sign_ins");
export const useEveryonesSignIns = () => useLoaded(loadEveryones, "sign_ins");
