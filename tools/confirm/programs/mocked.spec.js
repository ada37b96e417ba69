import { expect, test } from '@playwright/test';

test.beforeEach(({ page }) =>
  page.route('**/api/search*', (route, request) => route.fulfill({ json: [request.url().split('=')[1]] })),
);

test('racy: takes the last of two mocked answers', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Animal').pressSequentially('ca', { delay: 60 });
  await expect(page.locator('#left')).toHaveText('0');
  expect(await page.getByRole('status').textContent()).toBe('ca');
});

test('sound: only a slow mock would fail it', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Animal').fill('c');
  await expect(page.getByRole('status')).toHaveText('c', { timeout: 450 });
});
