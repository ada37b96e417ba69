// TanStack Query over axios: a failed request is retried, and two readers share one request.
// in: chromium
// quiet: 400
import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import axios from 'axios';
import { createElement as h } from 'react';
import { createRoot } from 'react-dom/client';

axios.interceptors.response.use(
  (response) => response.data,
  (error) => {
    console.log('failed with', error.response.status);
    throw error;
  },
);
function load() {
  console.log('request');
  queueMicrotask(() => console.log('microtask after the request'));
  return axios.get('/api/user', { params: { id: 1 } });
}
function User({ label }) {
  const { status, data, failureCount } = useQuery({ queryKey: ['user'], queryFn: load, retryDelay: 40 });
  console.log('render', label, status, failureCount, data?.name);
  return data?.name ?? status;
}
const client = new QueryClient();
const users = ['first', 'second'].map((label) => h(User, { label, key: label }));
createRoot(document.body.appendChild(document.createElement('div'))).render(
  h(QueryClientProvider, { client }, users),
);
