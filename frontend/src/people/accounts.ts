import { api } from "../api/api";
import type { Account } from "../api/api.gen";
import { useLoaded } from "../ui/useLoaded";

const loadAccounts = () => api.Accounts.List();

export const useAccounts = (): Account[] => useLoaded(loadAccounts, "accounts") ?? [];

export const nameOf = (accounts: Account[], id = ""): string => accounts.find((one) => one.id === id)?.name ?? "";
